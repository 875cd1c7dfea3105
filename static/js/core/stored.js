// What the browser stores of a notebook. docs/format.md describes where.
/** @import {Notebook} from '../types.js' */
/** @import {Outline} from './summary.js' */

/**
 * @typedef {object} Origin
 * @property {string} address Names the lesson or link that was copied; empty for anything else.
 * @property {string} title What the notebook was called there, or the name of its file.
 */

/**
 * A text past its limit, of which the notebook holds only the start. The title has no cell.
 * @typedef {{cell: string, path: string, text: string, limit: number}} Overlong
 */

/**
 * @typedef {object} Extras
 * @property {Origin} [origin] Notebooks stored by the first release have none.
 * @property {Notebook[]} [starts] From release 32854b7: each cell with tasks, alone, as it was when they were set.
 * @property {Overlong[]} overlong
 */

/**
 * @typedef {object} Summary
 * @property {string} id
 * @property {string} title
 * @property {number} updated
 * @property {number} revision
 * @property {string[]} [stores] The servers' stores that may be sent its spare.
 * @property {Origin} [origin]
 * @property {Outline} [outline]
 * @property {string[]} [solved]
 * @property {{kind: string, name: string, value: unknown}} [record] A record has this, and no content.
 */

/**
 * @typedef {{notebook: Notebook, past: Notebook[], extras?: Extras}} Content
 * @typedef {{id: string, at: number, stores: string[]}} Deletion
 */

/**
 * Reads anything stored that has a notebook's extras. Release 32854b7 called them `aside`.
 * @param {any} stored
 */
export const withExtras = ({ aside, ...stored }) => ({ extras: aside, ...stored });
