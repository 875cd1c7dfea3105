// Every request of the scripts goes through here: to the server, or on a published site to its engine.
import { root } from './page.js';

export const engine = globalThis.marginaliaEngine;

/**
 * @param {string | URL} path From the site's root.
 * @param {RequestInit} [options]
 */
export const request = (path, options) => (engine?.fetch ?? fetch)(new URL(path, root), options);
