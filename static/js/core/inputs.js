// Points of several inputs on a figure that shows one of them. Input 0 is x, and the rest are a point's "inputs".
/** @import {XY} from '../figure/frame.js' */
/** @import {Cell, Data, Point} from '../types.js' */

/**
 * Returns where a point stands against an input. A mere place has no inputs, and stays as it is.
 * @param {Point} point
 * @returns {XY}
 */
export const placeOn = ({ x, y, inputs }, input = 0) => ({ x: (input > 0 ? inputs?.[input - 1] : x) ?? x, y });

/**
 * @param {Point} point
 * @param {XY} to
 * @returns {Point}
 */
export function movedTo(point, { x, y }, input = 0) {
  if (!point.inputs || input < 1 || input > point.inputs.length) return { ...point, x, y };
  return { ...point, y, inputs: point.inputs.map((value, j) => (j === input - 1 ? x : value)) };
}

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
  const mean = (/** @type {number} */ j) => (among.length ? roundMean(among.map((point) => placeOn(point, j).x)) : 0);
  const y = among.length ? roundMean(among.map((point) => point.y)) : 0;
  return { x: mean(0), y, inputs: further.map((_, j) => mean(j + 1)) };
}

/**
 * Names one of the further inputs.
 * @param {Data} data
 * @param {number} input
 */
export const inputName = (data, input) =>
  data.input_labels?.[input - 1] || `x${String(input + 1).replace(/\d/g, (digit) => '₀₁₂₃₄₅₆₇₈₉'[Number(digit)])}`;
