// Whether a notebook stays within what the server accepts.
/** @import {Cell, Data, Notebook, Table} from '../types.js' */
import { fileText } from './format.js';

/** @param {Notebook} book */
export const countPoints = (book) => Object.values(book.data).reduce((sum, data) => sum + data.points.length, 0);

/** @param {Data} data */
const inputsIn = (data) => data.points[0]?.inputs?.length ?? 0;

/** @param {Data} data */
const roomForRows = ({ from, points }) => (from
  ? 250 * (from.changes?.entries?.length ?? 0) + points.reduce((sum, { name = '' }) => sum + 40 + 3 * name.length, 0)
  : 0);

/**
 * Returns at least the bytes of a set of points, without writing it out. A number takes up to 25, and its comma 2.
 * @param {Data} data
 */
const mostRoomFor = (data) => 50_000 + (150 + 27 * inputsIn(data)) * data.points.length + roomForRows(data);

/** @type {WeakMap<Cell | Data | Table, number>} */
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

/** @param {Table} table */
function roomForTable(table) {
  if (!sizes.has(table)) sizes.set(table, new Blob([fileText(/** @type {any} */ ({ tables: { table } }))]).size + 100);
  return sizes.get(table) ?? 0;
}

/**
 * Returns why an edit is refused, or nothing.
 * @param {Notebook} next
 * @param {Notebook} before
 * @param {Record<string, number>} limits
 */
export function pastLimit(next, before, limits) {
  const points = countPoints(next);
  if (next.cells.length > limits.cells) return `A notebook holds at most ${limits.cells} cells.`;
  if (points > limits.points) return `A notebook holds at most ${limits.points.toLocaleString('en')} points.`;
  if (Object.values(next.data).some((data) => data.points.length > limits.cellPoints)) {
    return `A cell holds at most ${limits.cellPoints.toLocaleString('en')} points.`;
  }
  // Writing the file out is slow, so do it only where a generous estimate is too large.
  let estimate = next.cells.reduce((sum, cell) => sum + roomFor(cell), 0);
  for (const [key, data] of Object.entries(next.data)) {
    estimate += data === before.data[key] ? roomFor(data) : mostRoomFor(data);
  }
  const tables = Object.values(next.tables ?? {}).reduce((sum, table) => sum + roomForTable(table), 0);
  const room = 0.97 * limits.bytes - tables; // the server spells out defaults, which adds a little
  const fits = estimate <= room || new Blob([fileText({ ...next, tables: undefined })]).size <= room;
  return fits ? '' : `A notebook can be at most ${limits.bytes >> 20} MB.`;
}
