// Whether a notebook stays within what the server accepts.
/** @import {Cell, Data, Notebook, Table} from '../types.js' */
import { cached } from './changes.js';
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

/** @type {(cell: Cell) => number} This and the next two give at least the bytes that a part takes in a file. */
const roomForCell = cached((cell) => 10_000 + 4 * JSON.stringify(cell).length);

/** @type {(data: Data) => number} */
const roomForData = cached((data) => 50_000 + (24 + inputsIn(data)) * data.points.length + JSON.stringify(data).length);

/** @type {(table: Table) => number} */
const roomForTable = cached((table) => new Blob([fileText(/** @type {any} */ ({ tables: { table } }))]).size + 100);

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
  let estimate = next.cells.reduce((sum, cell) => sum + roomForCell(cell), 0);
  for (const [key, data] of Object.entries(next.data)) {
    estimate += data === before.data[key] ? roomForData(data) : mostRoomFor(data);
  }
  const tables = Object.values(next.tables ?? {}).reduce((sum, table) => sum + roomForTable(table), 0);
  const room = 0.97 * limits.bytes - tables; // the server spells out defaults, which adds a little
  const fits = estimate <= room || new Blob([fileText({ ...next, tables: undefined })]).size <= room;
  return fits ? '' : `A notebook can be at most ${limits.bytes >> 20} MB.`;
}
