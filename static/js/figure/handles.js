// A handle is a mark that sets numbers when it is moved. The server says which in its attributes:
//   data-handle="path"    gets its x or its y, as data-axis says
//   data-axis="xy"        data-handle gets x, and data-handle-y gets y
//   data-at="x y"         its place in the data
//   data-says="…"         what to announce when the keyboard reaches it
// N and P reach those in a cell's figure. One in any other figure needs a tabindex.
/** @import {CellView} from '../cell/cell_view.js' */
/** @import {XY} from './frame.js' */
/** @import {Manner} from '../types.js' */
import { aimAt } from '../cell/aim.js';
import { valueAt } from '../cell/lists.js';

/** @typedef {{paths: [axis: 'x' | 'y', path: string][], drawnAt: XY | null}} Handle */

/**
 * Reads a handle from its mark, or returns null if what that was drawn for has gone.
 * @param {CellView} view
 * @param {HTMLElement} mark
 * @returns {Handle | null}
 */
export function readHandle(view, mark) {
  const { handle = '', handleY = '', axis, at } = mark.dataset;
  /** @type {Handle['paths']} */
  const paths = axis === 'xy' ? [['x', handle], ['y', handleY]] : [[axis === 'x' ? 'x' : 'y', handle]];
  for (const entry of paths) {
    const path = aimAt(view, mark, entry[1]);
    if (!path) return null;
    entry[1] = path;
  }
  const [x, y] = at?.split(' ').map(Number) ?? [];
  return { paths, drawnAt: at ? { x, y } : null };
}

/**
 * Returns where a handle is. The notebook knows first, since the drawing may be an answer behind.
 * @param {CellView} view
 * @param {Handle} handle
 * @param {XY} otherwise
 */
export function placeOf(view, { paths, drawnAt }, otherwise) {
  const place = { ...(drawnAt ?? otherwise) };
  for (const [axis, path] of paths) place[axis] = valueAt(view, path) ?? place[axis];
  return place;
}

/**
 * @param {CellView} view
 * @param {Handle} handle
 * @param {XY} to
 * @param {Manner} manner
 */
export const moveHandle = (view, { paths }, to, manner) =>
  view.set(Object.fromEntries(paths.map(([axis, path]) => [path, to[axis]])), manner);

/** @param {CellView} view */
export const handleMarks = (view) =>
  /** @type {HTMLElement[]} */ ([...(view.plot?.querySelectorAll('[data-handle]') ?? [])]);

/**
 * Returns the mark of the handle that N or P has reached.
 * @param {CellView} view
 */
export const reachedHandle = (view) =>
  (view.handle ? handleMarks(view).find((mark) => mark.dataset.handle === view.handle) : undefined);

/** @param {HTMLElement} mark */
export function describeHandle({ dataset: { says, axis } }) {
  return says ?? `A handle. Use ${{ x: 'left and right', y: 'up and down' }[axis ?? ''] ?? 'the arrows'}.`;
}
