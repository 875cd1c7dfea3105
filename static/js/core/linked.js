// Cells that shared their points part when one chooses other columns. Their sets stay linked, and share outlier marks.
/** @import {Cell, Data, Notebook, Sets} from '../types.js' */
import { dataKeys, notebook } from './document.js';

/**
 * Returns a copy of a set that shares its marks with no other.
 * @param {Data} data
 * @returns {Data}
 */
export const unlinked = (data) => (data.from?.link ? { ...data, from: { ...data.from, link: undefined } } : data);

/**
 * Returns the sets that must change because some of a linked set's rows were marked as outliers, or unmarked.
 * @param {Data} before
 * @param {Data} after
 * @param {Sets} others
 * @param {number} rows How many rows the table has. Those that were added since are each set's own.
 * @returns {Sets}
 */
export function sharedMarks(before, after, others, rows) {
  const { link, table } = after.from ?? {};
  if (!link || before.from?.link !== link || before.points === after.points) return {};
  const was = new Map(before.points.map(({ row, outlier }) => [row, !!outlier]));
  const marks = new Map(after.points.flatMap(({ row, outlier }) =>
    (row && row <= rows && was.get(row) === !outlier ? [[row, !!outlier]] : [])));
  if (marks.size === 0) return {};
  return Object.fromEntries(Object.entries(others).flatMap(([key, data]) => {
    if (data.from?.link !== link || data.from.table !== table) return [];
    const shown = new Set(data.points.map(({ row }) => row));
    const points = data.points.map((point) =>
      (marks.has(point.row ?? 0) ? { ...point, outlier: marks.get(point.row ?? 0) || undefined } : point));
    const unseen = [...new Set([...data.from.outliers ?? [], ...marks.keys()])]
      .filter((row) => !shown.has(row) && marks.get(row) !== false).sort((a, b) => a - b);
    return [[key, { ...data, points, from: { ...data.from, outliers: unseen.length ? unseen : undefined } }]];
  }));
}

/**
 * Counts the rows of a set's table. The page does not hold a built-in one, whose added rows come after those in use.
 * @param {Notebook} book
 * @param {Data} data
 */
function rowCount(book, { from }) {
  const stored = book.tables?.[from?.table ?? '']?.columns[0].values.length;
  const added = from?.changes?.added ?? 0;
  return stored ?? (added ? Math.max(...(from?.changes?.entries ?? []).map(({ row }) => row)) - added : Infinity);
}

/**
 * Carries the marks that an edit of one cell has changed to the linked sets that other cells show.
 * @param {Notebook} next
 * @param {Cell} cell
 * @returns {Notebook}
 */
export function withSharedMarks(next, cell) {
  const own = dataKeys(cell).filter((key) => next.data[key]?.from?.link && notebook.data[key]);
  if (own.length === 0) return next;
  const shown = next.cells.flatMap(dataKeys).filter((key) => !own.includes(key));
  const others = Object.fromEntries(shown.map((key) => [key, next.data[key]]));
  const changed = own.map((key) =>
    sharedMarks(notebook.data[key], next.data[key], others, rowCount(next, next.data[key])));
  return { ...next, data: Object.assign({}, next.data, ...changed) };
}

/**
 * Gives a cell an edited set under a key of its own, if other cells use the old one.
 * @param {Cell} cell
 * @param {Sets} sets The cell's, after the edit.
 * @param {string} key
 * @param {string} fresh
 * @returns {{cell: Cell, sets: Sets}}
 */
export function parted(cell, sets, key, fresh) {
  const [old, edited] = [notebook.data[key], sets[key]];
  if (!edited?.from || !notebook.cells.some((other) => other.id !== cell.id && dataKeys(other).includes(key))) {
    return { cell, sets };
  }
  const link = old.from?.link ?? fresh;
  /** @type {(data: Data) => Data} */
  const linked = (data) => (data.from ? { ...data, from: { ...data.from, link } } : data);
  /** @type {<T extends {data?: string}>(user: T) => T} */
  const moved = (user) => (user.data === key ? { ...user, data: fresh } : user);
  return {
    cell: { ...moved(cell), fits: cell.fits?.map(moved) },
    sets: { ...sets, [key]: linked(old), [fresh]: linked(edited) },
  };
}
