// Every request of the scripts goes through here.
import { root } from './page.js';

/**
 * @param {string | URL} path From the site's root.
 * @param {RequestInit} [options]
 */
export const request = (path, options) => fetch(new URL(path, root), options);
