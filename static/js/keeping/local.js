// Values in localStorage, for what must be read or written without waiting. Where that is blocked, there are none.
import { preference } from '../page/page.js';

/**
 * @param {string} name
 * @returns {any}
 */
export const recall = (name) => JSON.parse(preference(name) || 'null');

/**
 * Returns whether there is a value now.
 * @param {string} name
 * @param {unknown} value Null forgets.
 */
export function keep(name, value) {
  if (value !== null) return !!preference(name, JSON.stringify(value));
  if (preference(name) !== null) localStorage.removeItem(`marginalia.${name}`);
  return false;
}
