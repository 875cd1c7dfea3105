// Shows an edit of the points before the server has answered.
/** @import {Point} from '../types.js' */
import { Frame } from './frame.js';

/** Past this many changes the points are new ones, not moved ones, and the server's drawing is worth waiting for. */
const mostEchoes = 300;

/** @type {(a: Point, b: Point) => boolean} */
const samePlace = (a, b) => a.x === b.x && a.y === b.y;

/**
 * Returns the indices of the drawn points that are no longer in their places, and the points that are not yet drawn.
 * @param {Point[]} drawn
 * @param {Point[]} points
 */
function difference(drawn, points) {
  let [start, drawnEnd, end] = [0, drawn.length, points.length];
  const overlap = () => start < Math.min(drawnEnd, end);
  while (overlap() && samePlace(drawn[start], points[start])) start++;
  while (overlap() && samePlace(drawn[drawnEnd - 1], points[end - 1])) [drawnEnd, end] = [drawnEnd - 1, end - 1];
  const come = new Set(points.slice(start, end));
  const gone = [];
  for (let i = start; i < drawnEnd; i++) {
    if (!come.delete(drawn[i])) gone.push(i);
  }
  return { gone, come: [...come] };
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
  const { gone, come } = difference(drawn, points);
  const changes = Math.min(Math.max(gone.length, come.length), mostEchoes);
  const frame = changes > 0 && Frame.in(plot);
  if (!frame) return;
  for (let i = 0; i < changes; i++) {
    const [from, to] = [drawn[gone[i]], come[i]];
    if (from && to && samePlace(from, to)) continue;
    const marks = from ? plot.querySelectorAll(`[data-point="${gone[i]}"], [data-of="${gone[i]}"]`) : [];
    const shown = to && frame.holds(to);
    if (shown && marks.length === 0) frame.svg.append(newMark(frame, drawn, to));
    for (const mark of marks) {
      mark.setAttribute('data-echo', '');
      if (shown) shift(mark, frame, from, to);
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
  const mark = document.createElementNS(frame.svg.namespaceURI, 'path');
  if (model?.hasAttribute('d')) {
    const look = getComputedStyle(model);
    mark.setAttribute('d', model.getAttribute('d') ?? '');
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
