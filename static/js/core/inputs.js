// Points of several inputs on a figure that shows some of them. A regression's input 0 is x, and the rest are a point's
// "inputs". A classifier's pair counts x, y and then those.
/** @import {XY} from '../figure/frame.js' */
/** @import {Cell, Data, Point, View} from '../types.js' */

/** @typedef {Pick<View, 'input' | 'pair'>} Axes What a cell shows, or a view is of. */

/** @type {(point: Point, j: number) => number | undefined} */
const coordinateOf = ({ x, y, inputs }, j) => (j < 2 ? [x, y][j] : inputs?.[j - 2]);

/**
 * Returns the coordinates that run across and up.
 * @param {Axes} [axes]
 */
export const pairOf = ({ input = 0, pair } = {}) => pair ?? [input > 0 ? input + 1 : 0, 1];

/**
 * Returns where a point stands. A mere place has no inputs, and stays as it is.
 * @param {Point} point
 * @param {Axes} [axes]
 * @returns {XY}
 */
export function placeOn(point, axes) {
  if (!point.inputs) return { x: point.x, y: point.y };
  const [across, up] = pairOf(axes);
  return { x: coordinateOf(point, across) ?? point.x, y: coordinateOf(point, up) ?? point.y };
}

/**
 * @param {Point} point
 * @param {XY} to
 * @param {Axes} [axes]
 * @returns {Point}
 */
export function movedTo(point, to, axes) {
  const [across, up] = pairOf(axes);
  if (!point.inputs || Math.max(across, up) > point.inputs.length + 1) return { ...point, x: to.x, y: to.y };
  const values = [point.x, point.y, ...point.inputs];
  [values[across], values[up]] = [to.x, to.y];
  const [x, y, ...inputs] = values;
  return { ...point, x, y, inputs };
}

/**
 * Reports whether a classifier of many inputs is seen along w, where a place stands for no one point.
 * @param {Cell} cell
 * @param {Data} data
 */
export const seenAlong = (cell, { points, input_labels: labels }) =>
  cell.type === 'svm' && !cell.pair && !!(points.length ? points[0].inputs : labels)?.length;

/**
 * Rounds a mean to a thousandth of the values' range, so that it reads well. A constant input keeps its value.
 * @param {number[]} values
 */
function roundMean(values) {
  const [low, high] = [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
  const mean = low + values.reduce((sum, value) => sum + (value - low), 0) / values.length;
  return high > low ? Number(mean.toFixed(Math.min(Math.max(3 - Math.floor(Math.log10(high - low)), 0), 100))) : low;
}

/**
 * Returns a point with y and every input at its mean over the fitted points, which is where the figure holds them.
 * @param {Data} data
 * @param {Cell} cell
 * @returns {Point}
 */
export function atMeans({ points, input_labels: labels = [] }, cell) {
  const further = points.length ? points[0].inputs ?? [] : labels;
  if (further.length === 0) return { x: 0, y: 0 };
  const fitted = points.filter((point) => !point.test && !(point.outlier && cell.exclude_outliers));
  const among = fitted.length ? fitted : points;
  const mean = (/** @type {number} */ j) => (among.length ? roundMean(among.map((p) => coordinateOf(p, j) ?? 0)) : 0);
  return { x: mean(0), y: mean(1), inputs: further.map((_, j) => mean(j + 2)) };
}

/**
 * Names one of the further inputs.
 * @param {Data} data
 * @param {number} further Its place among them.
 * @param {number} before How many inputs come before them.
 */
export const inputName = (data, further, before) =>
  data.input_labels?.[further] || `x${String(before + further + 1).replace(/\d/g, (digit) => '₀₁₂₃₄₅₆₇₈₉'[Number(digit)])}`;
