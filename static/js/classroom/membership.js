// What a student's browser keeps of a class in localStorage, beside the notebook and never in it.
import { preference } from '../page/page.js';

/**
 * A student's, stored under "class." and the id of their notebook.
 * @typedef {object} Membership
 * @property {string} code
 * @property {string} key The student's secret.
 * @property {string} [expires]
 * @property {string[]} [seen] Fingerprints of all that came from the teacher.
 * @property {number} [version] The notebook format that those are of.
 * @property {[string, number[]][]} [lists] With the next, the memory of core/answers.js.
 * @property {string[]} [typed]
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
