// Edits to a cell's points and view, shared by the pointer, the keyboard and the table.
/** @import {CellView} from '../cell/cell_view.js' */
/** @import {XY} from './frame.js' */
/** @import {Manner} from '../core/document.js' */
/** @import {Point, View} from '../types.js' */
import { Frame } from './frame.js';
import { atMeans, movedTo, pairOf, placeOn, seenAlong } from '../core/inputs.js';
import { limits, toast } from '../page/page.js';

/**
 * Returns a view if it is one of what the cell shows.
 * @param {CellView} view
 * @param {View | undefined} axes
 */
function ofShownInput(view, axes) {
  const along = seenAlong(view.cell, view.data) ? Frame.in(view.plot)?.view.along : undefined;
  return axes?.along === along && `${pairOf(axes)}` === `${pairOf(view.cell)}` ? axes : undefined;
}

/** @param {CellView} view */
export const currentView = (view) =>
  ofShownInput(view, view.home.view) ?? ofShownInput(view, Frame.in(view.plot)?.view);

/** @param {CellView} view */
export const classCount = (view) => (view.cell.type === 'svm' ? Math.max(2, view.data.classes?.length ?? 0) : 1);

/** @type {(view: CellView, point: Point) => boolean} Whether its author or a live class keeps a point as it is. */
export const staysPut = (view, point) => !!point.locked || view.isFixed(point);

/**
 * Editing points on the figure fixes the axes where they are, so that nothing jumps. Null erases a point.
 * Seen along w, the axes belong to the fit, and points can only be erased.
 * @param {CellView} view
 * @param {[index: number, point: Point | null][]} edits
 * @param {Manner} [manner]
 */
function setPoints(view, edits, manner) {
  edits = edits.filter(([index]) => !view.data.points[index] || !staysPut(view, view.data.points[index]));
  const points = Object.fromEntries(edits.map(([index, point]) => [`data.points.${index}`, point]));
  const changes = { ...points, ...throughAfter(view, edits) };
  if (seenAlong(view.cell, view.data)) {
    return edits.length > 0 && edits.every(([, point]) => !point) && view.set(changes, manner);
  }
  return edits.length > 0 && view.set({ ...changes, 'data.view': holding(currentView(view), edits) }, manner);
}

/**
 * A slice stays with its point as others are erased, and goes back to the means with that one.
 * @param {CellView} view
 * @param {[index: number, point: Point | null][]} edits
 */
function throughAfter({ cell: { through } }, edits) {
  const erased = edits.flatMap(([index, point]) => (!point && through && index < through ? index + 1 : []));
  return through && erased.length > 0 && { 'cell.through': erased.includes(through) ? null : through - erased.length };
}

/**
 * A frame of equal aspect shows more than the view. Widening the view about its middle keeps a point that is put
 * there in sight on a screen of any shape, and moves nothing on this one.
 * @param {View | undefined} view
 * @param {[index: number, point: Point | null][]} edits
 */
function holding(view, edits) {
  const places = edits.flatMap(([, point]) => (point ? placeOn(point, view) : []));
  const [x, y] = /** @type {const} */ (['x', 'y']).map((axis) => {
    const [low, high] = view?.[axis] ?? [0, 0];
    const middle = (low + high) / 2;
    const reach = Math.max(0, ...places.map((point) => Math.abs(point[axis] - middle)));
    return reach > high - middle ? /** @type {View['x']} */ ([middle - reach, middle + reach]) : undefined;
  });
  return view && (x || y) ? { ...view, x: x ?? view.x, y: y ?? view.y } : view;
}

/**
 * Moves a point to a place on the figure.
 * @param {CellView} view
 * @param {number} index
 * @param {XY} to
 * @param {Manner} [manner]
 */
export const movePoint = (view, index, to, manner) =>
  setPoints(view, [[index, movedTo(view.data.points[index], to, view.cell)]], manner);

/**
 * Returns a point of the class last chosen, with the inputs that are not on show where the figure holds them.
 * A field that is 0 or off is left out, as in a file.
 * @param {CellView} view
 * @param {XY} at
 * @returns {Point}
 */
export function newPoint(view, at) {
  const { cell, data } = view;
  const { x, y, inputs } = (cell.pair && data.points[(cell.through ?? 0) - 1]) || atMeans(data, cell);
  const point = movedTo({ x, y, ...(inputs && { inputs }) }, at, view.cell);
  return view.chosenClass > 0 && view.chosenClass < classCount(view) ? { ...point, class: view.chosenClass } : point;
}

/**
 * @param {CellView} view
 * @param {XY[]} places
 * @param {Manner} [manner]
 */
export const addPoints = (view, places, manner) =>
  setPoints(view, places.map((at, i) => [view.data.points.length + i, newPoint(view, at)]), manner);

/**
 * @param {CellView} view
 * @param {number[]} indices
 * @param {Manner} [manner]
 */
export const erasePoints = (view, indices, manner) =>
  setPoints(view, [...indices].sort((a, b) => b - a).map((index) => [index, null]), manner);

/** Points that span less than this share of an axis are a speck on it. */
const speck = 0.1;

/**
 * Returns the further change that lets the axes follow a typed coordinate, where fixed ones would hide it.
 * @param {CellView} view
 * @param {string} path
 * @param {unknown} value
 */
export function followTyped(view, path, value) {
  const [, index, name] = path.match(/^data\.points\.(\d+)\.(.+)$/) ?? [];
  const fixed = ofShownInput(view, view.home.view);
  const shown = pairOf(fixed).map((j) => ['x', 'y'][j] ?? `inputs.${j - 2}`);
  const axis = /** @type {const} */ (['x', 'y'])[shown.indexOf(name)];
  if (!axis || !fixed || fixed.along || typeof value !== 'number') return {};
  const [low, high] = fixed[axis];
  const near = (/** @type {Point} */ point, /** @type {number} */ i) =>
    i === Number(index) || Math.abs(placeOn(point, fixed)[axis] - value) < speck * (high - low);
  return value <= low || value >= high || view.data.points.every(near) ? { 'data.view': null } : {};
}

/**
 * @param {CellView} view
 * @param {number} index
 */
export function select(view, index) {
  Object.assign(view, { selected: index, cursor: null, handle: '' });
  const { tab, study, type, pair: sliced, through } = view.cell;
  if (sliced && through && index >= 0) view.set({ 'cell.through': index + 1 }, { quiet: true });
  const worksOnPoint = tab === 'kernel' || (tab === 'equations' && type === 'svm');
  const lightsKernel = worksOnPoint && index >= 0 && study?.selected !== index + 1;
  const pair = { 'cell.study.selected': index + 1, 'cell.study.other': study?.selected };
  view.set(lightsKernel ? pair : {}, { quiet: true });
}

/**
 * The parts of one built-in set go together, so their panes first become one.
 * @param {CellView} view
 */
export function clearPoints(view) {
  const manner = { gesture: {} };
  if (!view.slot.querySelector('[data-parts]')) emptyPoints(view);
  else view.edit({ action: 'one_pane' }, { ...manner, afterwards: () => emptyPoints(view, manner) });
}

/**
 * @param {CellView} view
 * @param {Manner} [manner]
 */
function emptyPoints(view, manner) {
  const fields = ['name', 'credit', 'source', 'input_labels', 'from', 'groups'];
  const gone = Object.fromEntries(fields.map((field) => [`data.${field}`, null]));
  // What is drawn by hand from here on has one input.
  const axes = view.cell.input || view.cell.pair || seenAlong(view.cell, view.data) ? null : currentView(view) ?? null;
  view.set({ ...gone, 'cell.input': null, 'cell.pair': null, 'data.view': axes, 'data.points': [] }, manner);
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
    return /** @type {View['x']} */ (from[axis].map((end) => pivot + (end - pivot) * scale + (shift?.[axis] ?? 0)));
  });
  const usable = [x, y].every(([low, high]) => {
    const size = Math.max(Math.abs(low), Math.abs(high));
    return size < 5 * limits.coordinate && (scale >= 1 || high - low > Math.max(1e-13 * size, 1e-90));
  });
  if (usable) view.set({ 'data.view': { ...from, x, y } }, manner);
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
