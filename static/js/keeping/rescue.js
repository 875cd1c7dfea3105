// A closing page cannot wait for IndexedDB. It leaves what is unsaved in localStorage, for the next page to store.
/** @import {Notebook} from '../types.js' */
import { preference, randomId } from '../page/page.js';
import * as storage from './storage.js';

const prefix = 'marginalia.unsaved.';

/**
 * @param {{id: string, revision: number}} place
 * @param {Notebook} notebook
 */
export function leaveBehind({ id, revision }, notebook) {
  if (preference(`unsaved.${id}`, JSON.stringify({ revision, notebook }))) preference('last', id);
}

/** @param {string} id */
export function forgetLeftBehind(id) {
  try {
    localStorage.removeItem(prefix + id);
  } catch {
    // Where storage is blocked, nothing was left.
  }
}

/** Stores whatever was left behind. If its notebook has changed since, it becomes a copy. */
export async function rescue() {
  for (const key of Object.keys(localStorage).filter((name) => name.startsWith(prefix))) {
    const id = key.slice(prefix.length);
    const { revision, notebook } = JSON.parse(localStorage[key]);
    const stored = await storage.read(id);
    const content = { notebook, past: stored ? [...stored.past, stored.notebook] : [] };
    const arrived = JSON.stringify(stored?.notebook) === JSON.stringify(notebook);
    if (!arrived && !(await storage.write(id, revision, content))) await storage.write(randomId(), 0, content);
    forgetLeftBehind(id);
  }
}
