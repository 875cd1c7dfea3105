// A closing page cannot wait for IndexedDB. It leaves what is unsaved in localStorage, for the next page to store.
/** @import {Notebook} from '../types.js' */
/** @import {Extras} from '../core/stored.js' */
import { withExtras } from '../core/stored.js';
import { preference, randomId } from '../page/page.js';
import { keep } from './local.js';
import * as storage from './storage.js';

const prefix = 'marginalia.unsaved.';

/**
 * @param {{id: string, revision: number, stores?: string[]}} entry
 * @param {Notebook} notebook
 * @param {Extras} extras It is left out if there is room only for the notebook.
 */
export function leaveBehind({ id, revision, stores }, notebook, extras) {
  const leave = (/** @type {object} */ what) => keep(`unsaved.${id}`, what);
  if (leave({ revision, stores, notebook, extras }) || leave({ revision, stores, notebook })) preference('last', id);
}

/** @param {string} id */
export const forgetLeftBehind = (id) => keep(`unsaved.${id}`, null);

/** Stores whatever was left behind. If its notebook has changed since, it becomes a copy. */
export async function rescue() {
  for (const key of Object.keys(localStorage).filter((name) => name.startsWith(prefix))) {
    const id = key.slice(prefix.length);
    const { revision, stores, notebook, extras } = withExtras(JSON.parse(localStorage[key]));
    const stored = await storage.read(id);
    const past = stored ? [...stored.past, stored.notebook] : [];
    const content = { notebook, past, extras: extras ?? stored?.extras };
    const arrived = JSON.stringify([stored?.notebook, stored?.extras]) === JSON.stringify([notebook, content.extras]);
    if (!arrived && !(await storage.write(id, revision, content, stores))) {
      await storage.write(randomId(), 0, content, stored?.stores ?? stores);
    }
    forgetLeftBehind(id);
  }
}
