// The notebook, and its history. Every edit is a new value that shares what it did not change.
/** @import {Cell, Data, Manner, Notebook, Sets, State} from '../types.js' */
import { fileText } from './format.js';
import { byId, limits, toast } from '../page/page.js';

const historyLength = 500;

/** @type {Notebook} */
export let notebook = JSON.parse(byId('marginalia-notebook').textContent);
/** @type {Notebook[]} */
export let past = [];
/** @type {Notebook[]} */
export let future = [];
/** @type {object | undefined} */
let lastGesture;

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
 * @param {Cell} cell
 * @returns {string[]}
 */
export const dataKeys = (cell) =>
  [...new Set([cell, ...(cell.fits ?? [])].flatMap(({ data }) => (data === undefined ? [] : [data])))];

/**
 * Drops the points that no cell uses.
 * @param {Notebook} book
 * @returns {Notebook}
 */
export function pruned(book) {
  const used = new Set(book.cells.flatMap(dataKeys));
  return { ...book, data: Object.fromEntries(Object.entries(book.data).filter(([key]) => used.has(key))) };
}

/**
 * Returns a notebook of one of a notebook's cells.
 * @param {Notebook} book
 * @param {Cell} cell
 */
export const onlyCell = (book, cell) => pruned({ ...book, lesson: undefined, author: undefined, cells: [cell] });

/**
 * Makes an edit, unless it would pass a limit.
 * @param {Notebook} next
 * @param {Manner} [manner]
 */
export function commit(next, { gesture, quiet } = {}) {
  next = pruned(next);
  const refusal = pastLimit(next);
  if (refusal) {
    toast(refusal);
    return false;
  }
  if (!quiet) {
    if (!gesture || gesture !== lastGesture) past = [...past.slice(1 - historyLength), notebook];
    [future, lastGesture] = [[], gesture];
  }
  show(next, true);
  return true;
}

/** @param {Notebook} book */
export const countPoints = (book) => Object.values(book.data).reduce((sum, data) => sum + data.points.length, 0);

/** @param {Data} data */
const inputsIn = (data) => data.points[0]?.inputs?.length ?? 0;

/**
 * Returns at least the bytes of a set of points, without writing it out. A number takes up to 25, and its comma 2.
 * @param {Data} data
 */
const mostRoomFor = (data) => 50_000 + (150 + 27 * inputsIn(data)) * data.points.length;

/** @type {WeakMap<Cell | Data, number>} */
const sizes = new WeakMap();

/**
 * Returns at least the bytes that a cell or a set of points takes in a file.
 * @param {Cell | Data} part
 */
function roomFor(part) {
  const spare = 'points' in part ? 50_000 + (24 + inputsIn(part)) * part.points.length : 10_000;
  if (!sizes.has(part)) sizes.set(part, spare + ('points' in part ? 1 : 4) * JSON.stringify(part).length);
  return sizes.get(part) ?? 0;
}

/** @param {Notebook} next */
function pastLimit(next) {
  const points = countPoints(next);
  if (next.cells.length > limits.cells) return `A notebook holds at most ${limits.cells} cells.`;
  if (points > limits.points) return `A notebook holds at most ${limits.points.toLocaleString('en')} points.`;
  if (Object.values(next.data).some((data) => data.points.length > limits.cellPoints)) {
    return `A cell holds at most ${limits.cellPoints.toLocaleString('en')} points.`;
  }
  // Writing the file out is slow, so do it only where a generous estimate is too large.
  let estimate = next.cells.reduce((sum, cell) => sum + roomFor(cell), 0);
  for (const [key, data] of Object.entries(next.data)) {
    estimate += data === notebook.data[key] ? roomFor(data) : mostRoomFor(data);
  }
  const room = 0.97 * limits.bytes; // the server spells out defaults, which adds a little
  const fits = estimate <= room || new Blob([fileText(next)]).size <= room;
  return fits ? '' : `A notebook can be at most ${limits.bytes >> 20} MB.`;
}

/**
 * Steps through the history. Open tabs stay as they are, since opening one is no step.
 * @param {Notebook[]} from
 * @param {Notebook[]} to
 */
function travel(from, to) {
  const target = from.pop();
  if (!target) return;
  to.push(notebook);
  lastGesture = undefined;
  const cells = target.cells.map((cell) => {
    const now = findCell(cell.id);
    return now && now.tab !== cell.tab ? { ...cell, tab: now.tab } : cell;
  });
  show({ ...target, cells }, true);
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
  return { cell, sets, data: sets[keyOf(cell) ?? ''] ?? noData };
}

/** @type {(a: State, b: State) => boolean} */
export const sameState = (a, b) => a.cell === b.cell && Object.keys(a.sets).every((key) => a.sets[key] === b.sets[key]);

/**
 * Returns the notebook with a cell and some sets of points replaced.
 * @param {Cell} cell
 * @param {Sets} sets
 * @returns {Notebook}
 */
export const withCell = (cell, sets) => ({
  ...notebook,
  cells: notebook.cells.map((other) => (other.id === cell.id ? cell : other)),
  data: { ...notebook.data, ...sets },
});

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
