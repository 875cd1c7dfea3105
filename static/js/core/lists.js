// Controls name an item of a list by its position, and the list may change before the server draws them again.
// This follows each item through those changes, so that a control acts on what it was drawn for, or not at all.
/** @import {Fit} from '../types.js' */
/** @import {State} from './document.js' */
import { keyOf, setIn, valueAt } from './document.js';

/** @typedef {Record<string, unknown>} Changes New values by their paths. */

/** Fields that hold a position in a list. */
const positionFields = { 'cell.correct': 'cell.choices', 'cell.focus': 'cell.fits' };

/** @type {WeakMap<unknown[], number[]>} A number for each item, which it keeps when it or its list is edited. */
const serials = new WeakMap();
let lastSerial = 0;

/** @param {unknown[]} list */
export function serialsOf(list) {
  const known = serials.get(list) ?? list.map(() => ++lastSerial);
  serials.set(list, known);
  return known;
}

/** @param {string} step */
const isIndex = (step) => /^\d+$/.test(step);

/** @param {string} path */
export const namesItem = (path) => isIndex(path.slice(path.lastIndexOf('.') + 1));

/** @type {(a: any, b: any) => boolean} Whether two values of JSON are equal, whatever the order of their keys. */
export const alike = (a, b) => a === b || (a instanceof Object && b instanceof Object
  && Object.keys({ ...a, ...b }).every((key) => alike(a[key], b[key])));

/**
 * Returns a copy with the value at a path replaced, and notes what became of the items of each list on the way.
 * @template {object} State
 * @param {State} state
 * @param {string} path
 * @param {unknown} value
 * @returns {State}
 */
export function changed(state, path, value) {
  const steps = path.split('.');
  const result = setIn(state, steps, value);
  /** @type {any[]} */
  let [before, after] = [state, result];
  for (const step of steps) {
    if (before === after) break;
    if (Array.isArray(before) && Array.isArray(after)) {
      const known = serialsOf(before);
      if (after.length < before.length) {
        serials.set(after, known.filter((_, i) => i !== Number(step)));
        break;
      }
      serials.set(after, after.length > before.length ? [...known, ++lastSerial] : known);
    }
    [before, after] = [before?.[step], after?.[step]];
  }
  return result;
}

/**
 * Sets a path. "data" means the points in focus, but the view of the cell's own points is that of all.
 * @template {State} Whole
 * @param {Whole} state
 * @param {string} path
 * @param {unknown} value
 */
export function changedCell(state, path, value) {
  const key = (path === 'data.view' ? state.cell.data : keyOf(state.cell)) ?? '';
  if (path.split('.')[0] !== 'data') return changed(state, path, value);
  const { data } = changed({ data: state.sets[key] }, path, value);
  return data === state.sets[key] ? state : { ...state, sets: { ...state.sets, [key]: data } };
}

/**
 * Returns where an item of a list is in a later state of that list, or −1 if it is not there.
 * @param {unknown[]} then
 * @param {number} index
 * @param {unknown[]} now
 */
export function follow(then, index, now) {
  if (then === now || index < 0) return index;
  // A fit is known by its style and model, which last through the server's changes to its settings.
  const { style, model } = /** @type {Partial<Fit>} */ (then[index] ?? {});
  if (style) return /** @type {Fit[]} */ (now).findIndex((fit) => fit.style === style && fit.model === model);
  const found = serialsOf(now).indexOf(serialsOf(then)[index]);
  // The server's edits return a copy of every list, changed or not.
  return found < 0 && then.length === now.length && alike(then, now) ? index : found;
}

/**
 * Returns the path that leads now to what a path led to then, or null if that has gone.
 * @param {object} then
 * @param {string} path
 * @param {object} now
 */
export function relocate(then, path, now) {
  /** @type {any[]} */
  let [before, after] = [then, now];
  const steps = [];
  for (const step of path.split('.')) {
    let next = step;
    if (isIndex(step) && before !== after) {
      const [old, fresh] = [before ?? [], after ?? []];
      const appends = Number(step) >= old.length;
      if (appends && old.length !== fresh.length) return null;
      if (!appends) next = String(follow(old, Number(step), fresh));
      if (next === '-1') return null;
    }
    steps.push(next);
    [before, after] = [before?.[step], after?.[next]];
  }
  return steps.join('.');
}

/**
 * Reports whether a value that was worked out then would mean something else now.
 * @param {object} then
 * @param {Changes} changes
 * @param {object} now
 */
function positionIsStale(then, changes, now) {
  return Object.entries(positionFields).some(([field, list]) => {
    if (!(field in changes)) return false;
    const [old, fresh] = [valueAt(then, list) ?? [], valueAt(now, list) ?? []];
    const removes = Object.values(changes).includes(null);
    return [...old.keys()].some((i) => follow(old, i, fresh) !== i)
      || (removes && valueAt(then, field) !== valueAt(now, field));
  });
}

/**
 * Rewrites changes that were meant for an earlier state. Returns null if any of them no longer applies.
 * @param {object} then
 * @param {Changes} changes
 * @param {object} now
 * @returns {Changes | null}
 */
export function rebase(then, changes, now) {
  if (positionIsStale(then, changes, now)) return null;
  const entries = Object.entries(changes).map(([path, value]) => [relocate(then, path, now), value]);
  return entries.some(([path]) => path === null) ? null : Object.fromEntries(entries);
}

/**
 * Reports whether changes would overwrite a whole list that has been edited since they were worked out.
 * @param {object} then
 * @param {Changes} changes
 * @param {object} now
 */
export const overwritesEdits = (then, changes, now) =>
  Object.entries(changes).some(([path, value]) =>
    Array.isArray(value) && !alike(valueAt(then, path), valueAt(now, path)));
