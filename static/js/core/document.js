// The notebook, and its history. Every edit is a new value that shares what it did not change.
/** @import {Cell, Data, Notebook, Sets, Tables} from '../types.js' */
import { reusing } from './changes.js';
import { fields } from './fields.js';
import { pastLimit } from './limits.js';
import { tablesOf } from './tables.js';

/**
 * @typedef {{cell: Cell, sets: Sets, data: Data, tables?: Tables}} State A cell with its points; data holds those in
 *   focus, and tables the notebook's.
 * @typedef {{gesture?: object, quiet?: boolean}} Manner How a change enters the history. Changes with the same
 *   gesture make one step, and a quiet one makes none.
 */

const historyLength = 500;

/** @type {Notebook} */
export let notebook;
/** @type {Notebook[]} */
export let past = [];
/** @type {Notebook[]} */
export let future = [];
/** @type {object | undefined} */
let lastGesture;

/** @type {{limits: Record<string, number>, refuse: (reason: string) => void}} */
let rules;

/**
 * Sets the first notebook, and what to do with an edit that passes a limit.
 * @param {Notebook} first
 * @param {typeof rules} given
 */
export function begin(first, given) {
  [notebook, rules] = [first, given];
}

/** @type {((edited: boolean) => void)[]} */
const listeners = [];

/** @param {(edited: boolean) => void} listener Hears of every change, and whether it was made here. */
export const subscribe = (listener) => listeners.push(listener);

/**
 * @param {Notebook} next
 * @param {boolean} edited
 */
function show(next, edited) {
  notebook = next;
  for (const listener of listeners) listener(edited);
}

/**
 * @param {Notebook} next
 * @param {Notebook[]} [history]
 */
export function load(next, history = []) {
  [past, future, lastGesture] = [history, [], undefined];
  show(next, false);
}

/**
 * Lists the keys of the points that a cell uses: its own, and those of any fit that has others.
 * @param {Pick<Cell, 'data' | 'fits'>} cell
 * @returns {string[]}
 */
export const dataKeys = (cell) =>
  [...new Set([cell, ...(cell.fits ?? [])].flatMap(({ data }) => (data === undefined ? [] : [data])))];

/**
 * Lists the keys of the copies of points that a cell's steps hold.
 * @param {Cell} cell
 */
export const savedKeys = (cell) => [...new Set((cell.steps ?? []).flatMap(({ sets }) => Object.values(sets ?? {})))];

/** @type {(cell: Cell, control: string) => boolean} Whether a cell shows a control that has no choices. */
export const offers = (cell, control) => cell.controls?.includes(control) ?? true;

/**
 * Drops the points and the tables that no cell uses.
 * @param {Notebook} book
 * @returns {Notebook}
 */
export function pruned(book) {
  const used = new Set(book.cells.flatMap((cell) => [...dataKeys(cell), ...savedKeys(cell)]));
  const data = Object.fromEntries(Object.entries(book.data).filter(([key]) => used.has(key)));
  const { tables: all, ...rest } = book;
  const tables = tablesOf(data, all);
  return tables ? { ...rest, data, tables } : { ...rest, data };
}

/**
 * Returns a notebook of one of a notebook's cells.
 * @param {Notebook} book
 * @param {Cell} cell
 */
export const onlyCell = (book, cell) => pruned({ ...book, lesson: undefined, author: undefined, cells: [cell] });

/** @param {Notebook} next Whether a notebook would stay within the limits. */
export const isAllowed = (next) => !pastLimit(pruned(next), notebook, rules.limits);

/**
 * Makes an edit, unless it would pass a limit.
 * @param {Notebook} next
 * @param {Manner} [manner]
 */
export function commit(next, { gesture, quiet } = {}) {
  next = pruned(next);
  const refusal = pastLimit(next, notebook, rules.limits);
  if (refusal) {
    rules.refuse(refusal);
    return false;
  }
  if (!quiet) {
    if (!gesture || gesture !== lastGesture) past = [...past.slice(1 - historyLength), notebook];
    [future, lastGesture] = [[], gesture];
  }
  show(next, true);
  return true;
}

/**
 * Steps through the history. Fields that Undo does not cover, such as the open tab, stay as they are.
 * @param {Notebook[]} from
 * @param {Notebook[]} to
 */
function travel(from, to) {
  if (!from.length) return undefined;
  for (let target = from.pop(); target; target = from.pop()) {
    const cells = target.cells.map(asShown);
    const next = { ...target, cells: cells.map((cell) => withFields(cell, fields.noUndo, findCell(cell.id) ?? cell)) };
    // The steps that led to an answer have nothing left to undo.
    if (cells.some((cell, i) => cell !== target.cells[i]) && reusing(notebook, next) === notebook) continue;
    to.push(notebook);
    lastGesture = undefined;
    return show(next, true);
  }
  return show(notebook, true);
}

/**
 * An answer that has been shown cannot be unseen, so its question stays answered.
 * @param {Cell} cell A cell of the history.
 */
function asShown(cell) {
  const now = findCell(cell.id);
  const shows = now?.guess && (now.answer || now.correct) && (now.revealed || !now.try_first);
  return shows && String(now.choices) === String(cell.choices) ? withFields(cell, fields.reply, now) : cell;
}

/** @param {(book: Notebook) => Notebook} change Is made throughout the history, so that Undo does not take it back. */
export function amendHistory(change) {
  [past, future] = [past.map(change), future.map(change)];
}

/** @param {object} [gesture] Whether the last step of the history is of this gesture. */
export const isLastStep = (gesture) => !!gesture && gesture === lastGesture;

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

/** @param {string} id */
export const findCell = (id) => notebook.cells.find((cell) => cell.id === id);

/** @type {Data} */
const noData = { points: [] };

/**
 * Returns the key of the points of one of a cell's fits: by default, of the one in focus.
 * @param {Cell} cell
 */
export const keyOf = (cell, fit = cell.fits?.[(cell.focus ?? 1) - 1]) => fit?.data || cell.data;

/**
 * Returns a cell as it stands: with all its sets of points, and among them those in focus.
 * @param {Cell} cell
 * @returns {State}
 */
export function stateOf(cell) {
  const sets = Object.fromEntries(dataKeys(cell).map((key) => [key, notebook.data[key]]));
  return { cell, sets, data: sets[keyOf(cell) ?? ''] ?? noData, tables: notebook.tables };
}

/** @type {(a: State, b: State) => boolean} */
export const sameState = (a, b) => a.cell === b.cell && Object.keys(a.sets).every((key) => a.sets[key] === b.sets[key]);

/**
 * Returns the notebook with a cell and some sets of points replaced.
 * @param {Cell} cell
 * @param {Sets} sets
 * @param {Tables} [tables] Any that are new.
 * @returns {Notebook}
 */
export const withCell = (cell, sets, tables) => ({
  ...notebook,
  cells: notebook.cells.map((other) => (other.id === cell.id ? cell : other)),
  data: { ...notebook.data, ...sets },
  ...(tables && { tables: { ...tables, ...notebook.tables } }),
});

/** @type {(holder: object, path: string) => any} */
export const valueAt = (holder, path) => path.split('.').reduce((/** @type {any} */ at, step) => at?.[step], holder);

/**
 * Returns a cell with some fields as another cell has them. If there is no other cell, they are removed.
 * @param {Cell} cell
 * @param {string[]} paths
 * @param {Partial<Cell>} [other]
 * @returns {Cell}
 */
export const withFields = (cell, paths, other = {}) =>
  paths.reduce((whole, path) => setIn(whole, path.split('.'), valueAt(other, path) ?? null), cell);

/**
 * Returns a copy with the value at a path replaced. Null removes it.
 * @param {any} holder
 * @param {string[]} path
 * @param {unknown} value
 * @returns {any}
 */
export function setIn(holder, [key, ...rest], value) {
  const isIndex = /^\d+$/.test(key);
  // Until the server answers, a control may still name an item of a list that has gone.
  if (isIndex && Number(key) > (holder?.length ?? 0) - (rest.length ? 1 : 0)) return holder;
  const inner = rest.length ? setIn(holder?.[key], rest, value) : value;
  if (inner === (holder?.[key] ?? null)) return holder;
  const copy = isIndex ? [...(holder ?? [])] : { ...holder };
  if (inner !== null) copy[key] = inner;
  else if (Array.isArray(copy)) copy.splice(Number(key), 1);
  else delete copy[key];
  return copy;
}
