// What the browser adds to a figure before the server answers: moved marks, the selection and the tooltip.
/** @import {CellView} from '../cell/cell_view.js' */
/** @import {Point} from '../types.js' */
import { Frame } from './frame.js';
import { byId } from '../page/page.js';

/** Past this many changes the points are new ones, not moved ones, and the server's drawing is worth waiting for. */
const mostEchoes = 300;

/** @type {(a: Point, b: Point) => boolean} */
const samePlace = (a, b) => a.x === b.x && a.y === b.y;

/**
 * Makes the drawn marks agree with the notebook's points, by moving, hiding and adding marks.
 * @param {CellView} view
 */
export function echoPoints(view) {
  const { drawn, plot } = view;
  const { points } = view.data;
  if (!plot) return;
  for (const mark of plot.querySelectorAll('[data-echo]')) {
    if (mark.getAttribute('data-echo') === 'new') mark.remove();
    for (const name of ['transform', 'display', 'data-echo']) mark.removeAttribute(name);
  }
  let [start, drawnEnd, end] = [0, drawn.length, points.length];
  while (start < Math.min(drawnEnd, end) && samePlace(drawn[start], points[start])) start++;
  while (start < Math.min(drawnEnd, end) && samePlace(drawn[drawnEnd - 1], points[end - 1])) [drawnEnd, end] = [drawnEnd - 1, end - 1];
  const frame = start < Math.max(drawnEnd, end) && Frame.in(plot);
  if (!frame) return;
  for (let i = start, echoes = 0; i < Math.max(drawnEnd, end) && echoes < mostEchoes; i++) {
    if (i < drawnEnd && i < end && samePlace(drawn[i], points[i])) continue;
    echoes++;
    const marks = i < drawnEnd ? plot.querySelectorAll(`[data-point="${i}"], [data-of="${i}"]`) : [];
    if (i < end && marks.length === 0) addMark(view, frame, points[i]);
    for (const mark of marks) {
      mark.setAttribute('data-echo', '');
      if (i >= end || !frame.holds(points[i])) {
        mark.setAttribute('display', 'none');
        continue;
      }
      const [from, to] = [frame.toFigure(drawn[i]), frame.toFigure(points[i])];
      mark.setAttribute('transform', `translate(${to.x - from.x} ${to.y - from.y})`);
    }
  }
}

/**
 * @param {CellView} view
 * @param {Frame} frame
 * @param {Point} point
 */
function addMark(view, frame, point) {
  if (!frame.holds(point)) return;
  const { x, y } = frame.toFigure(point);
  const mark = document.createElementNS(frame.svg.namespaceURI, 'path');
  mark.setAttribute('d', point.class ? `M${x - 4} ${y - 4}h8v8h-8z` : `M${x} ${y - 4.5}a4.5 4.5 0 1 0 0.01 0z`);
  mark.setAttribute('fill', `var(--${view.cell.type === 'svm' ? ['blue', 'orange'][point.class ?? 0] : 'ink'})`);
  mark.setAttribute('data-echo', 'new');
  frame.svg.append(mark);
}

/**
 * Lights a point, by default the one that the keyboard acts on, or else the keyboard's cursor or handle.
 * @param {CellView} view
 * @param {number} [index]
 */
export function showSelection(view, index = view.selected) {
  const { plot, slot } = view;
  const point = view.data.points[index] ?? view.cursor;
  const frame = point && Frame.in(plot);
  const handle = view.handle && plot?.querySelector(`[data-handle="${view.handle}"]`)?.getBoundingClientRect();
  const at = handle ? { x: handle.x + handle.width / 2, y: handle.y + handle.height / 2 } : frame?.holds(point) && frame.toScreen(point);
  const kind = at ? (index < 0 && !handle ? 'cursor' : 'point') : '';
  if (slot.dataset.lit !== kind) slot.dataset.lit = kind;
  if (!at || !plot) return;
  const origin = plot.getBoundingClientRect();
  slot.style.setProperty('--lit-x', `${at.x - origin.x}px`);
  slot.style.setProperty('--lit-y', `${at.y - origin.y}px`);
}

/**
 * @param {number} value
 * @param {boolean | undefined} isDate
 */
function coordinate(value, isDate) {
  const year = Math.floor(value);
  if (!isDate || year < 1000 || year > 9998) return String(value).replace('-', '−');
  const [start, end] = [Date.UTC(year, 0), Date.UTC(year + 1, 0)];
  const minute = Math.round((start + (value - year) * (end - start)) / 60_000) * 60_000;
  return new Date(minute).toISOString().slice(0, 16).replace('T00:00', '').replace('T', ' ');
}

/** @type {{source: string, columns: string[][]}} */
let tips = { source: '', columns: [] };

/**
 * Returns a point's values as rows of name and value.
 * @param {CellView} view
 * @param {number} index
 */
export function describePoint(view, index) {
  const { data } = view;
  const point = data.points[index];
  const marks = [view.cell.type === 'svm' && data.classes?.[point.class ?? 0], point.outlier && 'outlier', point.test && 'test'];
  const rows = [
    [`Point ${index + 1}`, marks.filter(Boolean).join(', ')],
    [data.x_label || 'x', coordinate(point.x, data.x_date)],
    [data.y_label || 'y', coordinate(point.y, data.y_date)],
  ];
  const source = view.drawn === data.points && view.plot?.querySelector('[data-tips]')?.getAttribute('data-tips');
  if (!source) return rows;
  if (source !== tips.source) tips = { source, columns: JSON.parse(source) };
  return [...rows, ...tips.columns.map((column) => [column[0], column[index + 1]]).filter(([, value]) => value)];
}

/**
 * Shows a point's tooltip, or with no view hides it.
 * @param {CellView} [view]
 * @param {number} [index]
 */
export function showTip(view, index = -1) {
  const tip = byId('tip');
  const frame = view?.data.points[index] && Frame.in(view.plot);
  tip.hidden = !frame;
  if (!view || !frame) return;
  tip.replaceChildren(...describePoint(view, index).flat().map((text) => Object.assign(document.createElement('span'), { textContent: text })));
  const at = frame.toScreen(view.data.points[index]);
  const fitsRight = at.x + 18 + tip.offsetWidth < document.documentElement.clientWidth;
  tip.style.left = `${Math.max(4, fitsRight ? at.x + 18 : at.x - 18 - tip.offsetWidth)}px`;
  tip.style.top = `${Math.max(4, at.y - tip.offsetHeight - 10)}px`;
}
