// What the browser keeps beside the open notebook. None of it goes into files or links.
/** @import {Extras} from '../core/stored.js' */

/** @type {Extras} */
export let extras = { overlong: [] };

/** @param {Partial<Extras>} [next] */
export function loadExtras(next) {
  extras = { overlong: [], ...next };
}

/** @param {Partial<Extras>} changes They are saved with the next edit. */
export const changeExtras = (changes) => loadExtras({ ...extras, ...changes });
