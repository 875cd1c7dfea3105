// Shows an edit of the points before the server has answered.
/** @import {Point} from '../types.js' */
import { serialsOf } from '../core/lists.js';
import { Frame } from './frame.js';

/** Past this many changes the points are new ones, not moved ones, and the server's drawing is worth waiting for. */
const mostEchoes = 300;

/** The attributes that give a path or a circle its shape. */
const outline = ['d', 'cx', 'cy', 'r'];

/** @type {(a: Point, b: Point) => boolean} */
const samePlace = (a, b) => a.x === b.x && a.y === b.y && (a.inputs === b.inputs || `${a.inputs}` === `${b.inputs}`);

/**
 * Lists the points that are not where they were drawn. An erased one has no place to go, and a new one no index.
 * @param {Point[]} drawn
 * @param {Point[]} points
 * @returns {{index: number, to?: Point}[]}
 */
function difference(drawn, points) {
  let [start, drawnEnd, end] = [0, drawn.length, points.length];
  const overlap = () => start < Math.min(drawnEnd, end);
  while (overlap() && samePlace(drawn[start], points[start])) start++;
  while (overlap() && samePlace(drawn[drawnEnd - 1], points[end - 1])) [drawnEnd, end] = [drawnEnd - 1, end - 1];
  const [drawnSerials, serials] = [serialsOf(drawn), serialsOf(points)];
  const undrawn = new Map(points.slice(start, end).map((point, i) => [serials[start + i], point]));
  const changes = [];
  for (let index = start; index < drawnEnd; index++) {
    const to = undrawn.get(drawnSerials[index]);
    undrawn.delete(drawnSerials[index]);
    if (!to || !samePlace(drawn[index], to)) changes.push({ index, to });
  }
  return [...changes, ...[...undrawn.values()].map((to) => ({ index: -1, to }))];
}

/**
 * Makes a plot's marks agree with the present points, by moving, hiding and adding marks.
 * @param {Element | null} plot
 * @param {Point[]} drawn The points that the server drew there.
 * @param {Point[]} points
 */
export function echoPoints(plot, drawn, points) {
  if (!plot) return;
  for (const mark of plot.querySelectorAll('[data-echo]')) {
    if (mark.getAttribute('data-echo') === 'new') mark.remove();
    for (const name of ['transform', 'display', 'data-echo']) mark.removeAttribute(name);
  }
  const changes = difference(drawn, points);
  const frame = changes.length > 0 && changes.length <= mostEchoes && Frame.in(plot);
  if (!frame) return;
  for (const { index, to } of changes) {
    const marks = index < 0 ? [] : plot.querySelectorAll(`[data-point="${index}"], [data-of="${index}"]`);
    const shown = to && frame.holds(to);
    if (shown && marks.length === 0) frame.svg.append(newMark(frame, drawn, to));
    for (const mark of marks) {
      mark.setAttribute('data-echo', '');
      if (shown) shift(mark, frame, drawn[index], to);
      else mark.setAttribute('display', 'none');
    }
  }
}

/**
 * @param {Element} mark
 * @param {Frame} frame
 * @param {Point} from
 * @param {Point} to
 */
function shift(mark, frame, from, to) {
  const [a, b] = [frame.toFigure(from), frame.toFigure(to)];
  mark.setAttribute('transform', `translate(${b.x - a.x} ${b.y - a.y})`);
}

/**
 * Copies the mark of a point of the same class, since only the server knows how a class looks. Failing that, a dot.
 * @param {Frame} frame
 * @param {Point[]} drawn
 * @param {Point} point
 */
function newMark(frame, drawn, point) {
  const like = drawn.findIndex((other) =>
    (other.class ?? 0) === (point.class ?? 0) && !other.outlier && !other.test && frame.holds(other));
  const model = frame.svg.querySelector(`[data-point="${like}"]`);
  const mark = document.createElementNS(frame.svg.namespaceURI, model?.localName ?? 'path');
  if (model) {
    const look = getComputedStyle(model);
    for (const { name, value } of model.attributes) if (outline.includes(name)) mark.setAttribute(name, value);
    for (const name of ['fill', 'stroke', 'stroke-width']) mark.setAttribute(name, look.getPropertyValue(name));
    shift(mark, frame, drawn[like], point);
  } else {
    const { x, y } = frame.toFigure(point);
    mark.setAttribute('d', `M${x} ${y - 4.5}a4.5 4.5 0 1 0 0.01 0z`);
    mark.setAttribute('fill', 'var(--ink)');
  }
  mark.setAttribute('data-echo', 'new');
  return mark;
}
