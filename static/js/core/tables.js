// The notebook's tables: which are in use, and how much of them a request carries.
/** @import {Data, Notebook, Point, Sets, Table, Tables} from '../types.js' */
import { cached } from './changes.js';

/** @typedef {'none' | 'used' | 'whole'} Reach How much of a table a request needs. */

/** A menu lists a column's values only if they are no more than this: FewLevels in models/notebook. */
const fewLevels = 12;

/**
 * Returns those of some tables that some sets were chosen from, or nothing if there are none.
 * @param {Sets} sets
 * @param {Tables} [tables]
 * @returns {Tables | undefined}
 */
export function tablesOf(sets, tables = {}) {
  const used = new Set(Object.values(sets).map((data) => data?.from?.table));
  const entries = Object.entries(tables).filter(([key]) => used.has(key));
  return entries.length ? Object.fromEntries(entries) : undefined;
}

/** @param {Data} data */
export function columnsInUse({ from }) {
  if (!from) return [];
  const { x, y, group, inputs = [], where = [], formulas = [] } = from;
  return [x, y, from.class, group, ...inputs, ...where.map(({ column }) => column),
    ...formulas.flatMap(({ uses = [] }) => uses)];
}

/**
 * Lists numbers that could stand for categories: they are few, and each comes twice on average.
 * @param {(number | null)[]} values
 */
function fewNumbers(values) {
  /** @type {Set<number>} */
  const seen = new Set();
  const few = values.every((value) => value === null || seen.add(value).size <= fewLevels);
  return few && 2 * seen.size <= values.length ? [...seen].sort((a, b) => a - b).map(String) : undefined;
}

/** @type {(table: Table) => object[]} */
const headingsOf = cached((table) => table.columns.map(({ name, title, kind, levels, values }) => ({
  name,
  title,
  kind: name === table.named_by && levels ? 'text' : kind,
  levels: kind === 'number' ? fewNumbers(values) : levels?.slice(0, fewLevels + 1),
})));

/**
 * Returns what a request says of the tables of some sets.
 * @param {Sets} sets
 * @param {Tables | undefined} all
 * @param {Reach} reach
 * @param {string[]} [also] Columns that count as used.
 */
export function sentTables(sets, all, reach, also = []) {
  const tables = reach === 'none' ? undefined : tablesOf(sets, all);
  if (!tables || reach === 'whole') return { tables };
  const used = new Set([...Object.values(sets).flatMap(columnsInUse), ...also]);
  /** @type {(of: (table: Table) => unknown) => Record<string, unknown>} */
  const each = (of) => Object.fromEntries(Object.entries(tables).map(([key, table]) => [key, of(table)]));
  return {
    tables: each((table) => {
      const columns = table.columns.filter(({ name }) => used.has(name));
      return { ...table, columns, named_by: used.has(table.named_by) ? table.named_by : undefined };
    }),
    headings: each(headingsOf),
  };
}

/** @type {(point: Point) => Point} */
const bare = cached((point) => ({ ...point, row: undefined, name: undefined }));

/**
 * Returns sets without the rows, names and changes, which a figure in mid-drag does not need.
 * @param {Sets} sets
 * @returns {Sets}
 */
export const withoutRows = (sets) => Object.fromEntries(Object.entries(sets).map(([key, data]) =>
  [key, data.from ? { ...data, from: { ...data.from, changes: undefined }, points: data.points.map(bare) } : data]));

/**
 * Leaves the tables out of a notebook that is sent off to be shared. The server takes out whatever else is private.
 * @param {Notebook} book
 * @returns {Notebook}
 */
export const withoutTables = (book) => (book.tables ? { ...book, tables: undefined } : book);

/**
 * Gives a set that has been shared, and has come back, its table again. Its points find their rows by their place,
 * or if none was added or erased by their order.
 * @param {Data} theirs
 * @param {Data | undefined} mine
 * @returns {Data}
 */
function rejoined(theirs, mine) {
  /** @type {(data?: Data) => string} */
  const columns = (data) => JSON.stringify([data?.from?.x, data?.from?.y, data?.from?.inputs, data?.from?.class]);
  if (!mine?.from?.table || !theirs.from || theirs.from.table || columns(theirs) !== columns(mine)) return theirs;
  /** @type {(point: Point) => string} */
  const place = ({ x, y, inputs }) => String([x, y, inputs]);
  /** @type {Map<string, Point[]>} */
  const byPlace = new Map();
  for (const point of mine.points) byPlace.set(place(point), [...byPlace.get(place(point)) ?? [], point]);
  const found = theirs.points.map((point) => byPlace.get(place(point))?.shift());
  const inOrder = found.length === mine.points.length && found.every((point, i) => !point || point === mine.points[i]);
  const points = theirs.points.map((point, i) => {
    const { row, name = point.name } = (inOrder ? mine.points[i] : found[i]) ?? {};
    return { ...point, row, name };
  });
  return { ...theirs, name: mine.name, from: mine.from, points };
}

/**
 * Returns a notebook that has come back from a room, with the tables that stayed behind.
 * @param {Notebook} theirs
 * @param {Notebook} mine
 * @returns {Notebook}
 */
export const withOwnTables = (theirs, mine) => ({
  ...theirs,
  data: Object.fromEntries(Object.entries(theirs.data).map(([key, data]) => [key, rejoined(data, mine.data[key])])),
  tables: { ...mine.tables, ...theirs.tables },
});

/** @param {Data} data Whether the points are a user's own data, which a stray click must not change. */
export const isGuarded = ({ from, source }) => !!from && !from.by_hand && !source;

/** @param {Data} data Whether the points are from a table that the user brought. */
export const isPrivate = (data) => isGuarded(data) && !data.from?.table?.startsWith('built-in:');
