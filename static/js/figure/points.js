// Edits to a cell's points and view, shared by the pointer, the keyboard and the table.
/** @import {CellView} from '../cell/cell_view.js' */
/** @import {XY} from './frame.js' */
/** @import {Manner, Point, Range, View} from '../types.js' */
import { Frame } from './frame.js';
import { limits, toast } from '../page/page.js';

/** @param {CellView} view */
export const currentView = (view) => view.data.view ?? Frame.in(view.plot)?.view;

/**
 * Editing a point fixes the axes where they are, so that nothing jumps.
 * @param {CellView} view
 * @param {number} index
 * @param {Point | null} point
 * @param {Manner} [manner]
 */
export const setPoint = (view, index, point, manner) => view.set({ [`data.points.${index}`]: point, 'data.view': currentView(view) }, manner);

/**
 * @param {CellView} view
 * @param {XY} at
 */
export const addPoint = (view, at) => setPoint(view, view.data.points.length, view.screen.tool === 'add:1' ? { ...at, class: 1 } : at);

/**
 * @param {CellView} view
 * @param {number} index
 */
export function erasePoint(view, index) {
  view.selected = -1;
  setPoint(view, index, null);
}

/**
 * Switches a point's outlier mark or its class. A field that is off is left out, as in a file.
 * @param {CellView} view
 * @param {number} index
 * @param {'outlier' | 'class'} field
 */
export function toggle(view, index, field) {
  const on = view.data.points[index][field];
  view.set({ [`data.points.${index}.${field}`]: on ? null : { outlier: true, class: 1 }[field] });
}

/**
 * @param {CellView} view
 * @param {number} index
 */
export function select(view, index) {
  Object.assign(view, { selected: index, cursor: null, handle: '' });
  const { tab, study } = view.cell;
  const lightsKernel = tab === 'kernel' && index >= 0 && study?.selected !== index + 1;
  view.set(lightsKernel ? { 'cell.study.selected': index + 1, 'cell.study.other': study?.selected } : {}, { quiet: true });
}

/** @param {CellView} view */
export function clearPoints(view) {
  const { classes, x_label, y_label, x_date, y_date } = view.data;
  view.set({ data: { x_label, y_label, x_date, y_date, classes, view: currentView(view), points: [] } });
  toast('Points cleared. Undo brings them back.');
}

/**
 * Scales a view about a point and then shifts it, unless the numbers would give out.
 * @param {CellView} view
 * @param {View} from
 * @param {{scale?: number, about?: XY, shift?: XY}} motion
 * @param {Manner} [manner]
 */
export function moveView(view, from, { scale = 1, about, shift }, manner) {
  const [x, y] = /** @type {const} */ (['x', 'y']).map((axis) => {
    const pivot = about?.[axis] ?? (from[axis][0] + from[axis][1]) / 2;
    return /** @type {Range} */ (from[axis].map((end) => pivot + (end - pivot) * scale + (shift?.[axis] ?? 0)));
  });
  const usable = [x, y].every(([low, high]) => {
    const size = Math.max(Math.abs(low), Math.abs(high));
    return size < 5 * limits.coordinate && (scale >= 1 || high - low > Math.max(1e-13 * size, 1e-90));
  });
  if (usable) view.set({ 'data.view': { x, y } }, manner);
}

/** Zooming and panning in a row make one step of the history. */
export const looking = { gesture: {} };

/**
 * @param {CellView} view
 * @param {number} scale
 * @param {XY} [about]
 */
export function zoom(view, scale, about) {
  const from = currentView(view);
  if (from) moveView(view, from, { scale, about }, looking);
}
