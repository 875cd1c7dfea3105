// A handle is a mark that sets numbers when it is moved. The server says which in its attributes:
//   data-handle="path"    gets its x or its y, as data-axis says
//   data-axis="xy"        data-handle gets x, and data-handle-y gets y
//   data-gauge="x y dx dy gx gy"  in place of an axis: data-handle gets a distance from the line through (x, y),
//                         which grows by gx and gy with x and y. At a distance d, the handle is d·(dx, dy) from there.
//   data-at="x y"         its place in the data
//   data-says="…"         what to announce when the keyboard reaches it
// N and P reach those in a cell's figure. One in any other figure needs a tabindex.
/** @import {CellView} from '../cell/cell_view.js' */
/** @import {XY} from './frame.js' */
/** @import {Manner} from '../core/document.js' */
import { aimAt } from '../page/aim.js';
import { valueAt } from '../core/document.js';
import { findAll } from '../page/dom.js';

/** @typedef {{paths: [axis: 'x' | 'y', path: string][], drawnAt: XY | null, gauge?: number[]}} Handle */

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
  return { paths, drawnAt: at ? { x, y } : null, gauge: mark.dataset.gauge?.split(' ').map(Number) };
}

/**
 * Returns where a handle is. The notebook knows first, since the drawing may be an answer behind.
 * @param {CellView} view
 * @param {Handle} handle
 * @param {XY} otherwise
 */
export function placeOf(view, { paths, drawnAt, gauge }, otherwise) {
  if (gauge) {
    const [[x, y, dx, dy], distance] = [gauge, Math.abs(valueAt(view, paths[0][1]) ?? 0)];
    return { x: x + distance * dx, y: y + distance * dy };
  }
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
export function moveHandle(view, { paths, gauge }, to, manner) {
  if (!gauge) return view.set(Object.fromEntries(paths.map(([axis, path]) => [path, to[axis]])), manner);
  const [x, y, , , gx, gy] = gauge;
  const distance = Number(Math.abs(gx * (to.x - x) + gy * (to.y - y)).toPrecision(4));
  // At 0 there would be no handle left to take.
  return distance > 0 && view.set({ [paths[0][1]]: distance }, manner);
}

/** @param {CellView} view */
export const handleMarks = (view) => findAll(view.plot, '[data-handle]');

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
