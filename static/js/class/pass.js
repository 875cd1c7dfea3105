// What a browser keeps of a class, beside its notebook and never in it.
import { preference } from '../page/page.js';

/**
 * @typedef {object} Pass
 * @property {'teacher' | 'student'} role
 * @property {string} code
 * @property {string} key The holder's secret.
 * @property {number} [revision] The teacher's: that of the room's notebook which this copy has caught up with.
 * @property {string[]} [seen] A student's: fingerprints of all that came from the teacher.
 * @property {Record<string, number[]>} [solved] A student's: the tasks solved, by cell.
 */

/**
 * @param {string} name
 * @returns {any}
 */
export const recall = (name) => JSON.parse(preference(name) || 'null');

/**
 * @param {string} name
 * @param {unknown} value Null forgets.
 */
export function keep(name, value) {
  if (value !== null) preference(name, JSON.stringify(value));
  else if (preference(name) !== null) localStorage.removeItem(`marginalia.${name}`);
}
