// What the browser keeps beside the open notebook. None of it goes into files or links.
/** @import {Notebook} from '../types.js' */

/**
 * @typedef {object} Origin
 * @property {string} address Names the lesson or link that was copied; empty for anything else.
 * @property {string} title What the notebook was called there, or the name of its file.
 */

/**
 * A text past its limit, of which the notebook holds only the start. The title has no cell.
 * @typedef {{cell: string, path: string, text: string, limit: number}} Overlong
 */

/**
 * @typedef {object} Aside
 * @property {Origin} [origin] Notebooks stored by the first release have none.
 * @property {Notebook[]} starts Each cell that has tasks, alone, as it was when they were set.
 * @property {boolean} [startsKnown] The lesson need not be asked for them.
 * @property {Overlong[]} overlong
 */

/** @type {Aside} */
export let aside = { starts: [], overlong: [] };

/** @param {Partial<Aside>} [next] */
export function loadAside(next) {
  aside = { starts: [], overlong: [], ...next };
}

/** @param {Partial<Aside>} changes They are saved with the next edit. */
export const changeAside = (changes) => loadAside({ ...aside, ...changes });
