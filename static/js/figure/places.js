// Where the points stand on a figure that is seen along w. Only the server can work that out, and it lists them.
/** @import {XY} from './frame.js' */
/** @import {Point} from '../types.js' */
import { views } from '../page/views.js';

/** @type {WeakMap<Point[], Map<unknown, number>>} A point that is marked or flipped keeps its list of inputs. */
const byInputs = new WeakMap();
/** @type {{text: string, numbers: number[]}} */
let last = { text: '', numbers: [] };

/**
 * Returns a function from a point to its place, which is nowhere until the point has been drawn.
 * @param {SVGElement} outline
 * @returns {(point: Point) => XY}
 */
export function placesIn(outline) {
  const text = outline.dataset.places ?? '';
  if (text !== last.text) last = { text, numbers: text.split(' ').map(Number) };
  const { numbers } = last;
  const view = views.get(outline.closest('.slot')?.getAttribute('data-id') ?? '');
  const drawn = view?.paneAt(outline.closest('.plot')).drawn ?? [];
  const indices = byInputs.get(drawn) ?? new Map(drawn.map(({ inputs }, i) => [inputs, i]));
  byInputs.set(drawn, indices);
  return ({ x, y, inputs }) => {
    if (!inputs) return { x, y };
    const i = indices.get(inputs) ?? NaN;
    return { x: numbers[2 * i] ?? NaN, y: numbers[2 * i + 1] ?? NaN };
  };
}
