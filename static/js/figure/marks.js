// What the browser adds to a figure: the selection and the tooltip.
/** @import {CellView, Pane} from '../cell/cell_view.js' */
/** @import {Point} from '../types.js' */
import { follow } from '../core/lists.js';
import { coordinate } from '../core/scales.js';
import { announce, byId } from '../page/page.js';
import { Frame } from './frame.js';
import { reachedHandle } from './handles.js';
import { inputName } from '../core/inputs.js';
import { create } from '../page/dom.js';

/** @param {DOMRect} box */
const middleOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

/**
 * Finds a point on the screen by its mark, in a figure of three dimensions, which has no frame.
 * @param {HTMLElement | null} plot
 * @param {number} index
 */
function placeInBox(plot, index) {
  const mark = index >= 0 && plot?.querySelector(`[data-turn] ~ g [data-point="${index}"]`);
  return mark ? middleOf(mark.getBoundingClientRect()) : null;
}

/**
 * Lights a point, by default the one that the keyboard acts on, or else the keyboard's cursor or handle.
 * @param {CellView} view
 * @param {number} [index]
 */
export function showSelection(view, index = view.selected) {
  const { plot, slot } = view;
  const frame = (index >= 0 || view.cursor) && Frame.in(plot);
  // However the axes have moved, the cursor stays in sight.
  if (frame && view.cursor && !frame.holds(view.cursor)) view.cursor = frame.tidy(view.cursor);
  const point = view.data.points[index] ?? view.cursor;
  const handle = reachedHandle(view)?.getBoundingClientRect();
  const flat = frame && point && frame.holds(point) && frame.toScreen(point);
  const at = handle ? middleOf(handle) : flat || placeInBox(plot, index);
  const kind = at ? (index < 0 && !handle ? 'cursor' : 'point') : '';
  if (slot.dataset.lit !== kind) slot.dataset.lit = kind;
  if (!at || !plot) return;
  const origin = plot.getBoundingClientRect();
  slot.style.setProperty('--lit-x', `${at.x - origin.x}px`);
  slot.style.setProperty('--lit-y', `${at.y - origin.y}px`);
}

/**
 * Lights the point that a row of the table was drawn for.
 * @param {CellView} view
 * @param {HTMLElement} row
 */
export const showRow = (view, row) =>
  showSelection(view, follow(view.drawnFor(row).data.points, Number(row.dataset.index), view.data.points));

/** A classifier's tooltip lists so many further inputs. Of more, it lists those on show. */
const mostFurther = 6;

/** @type {{source: string, columns: string[][]}} */
let tips = { source: '', columns: [] };

/**
 * Returns a point's values as rows of name and value.
 * @param {Pane} view
 * @param {number} index
 */
function describePoint(view, index) {
  const { data } = view;
  const point = data.points[index];
  const classifies = view.cell.type === 'svm';
  const className = classifies && data.classes?.[point.class ?? 0];
  const marks = [className, point.outlier && 'outlier', point.test && 'test'];
  const further = (point.inputs ?? [])
    .map((value, j) => [inputName(data, j, classifies ? 2 : 1), String(value).replace('-', '−')]);
  const rows = [
    [point.name || `Point ${index + 1}`, marks.filter(Boolean).join(', ')],
    [data.x_label || (classifies || point.inputs ? 'x₁' : 'x'), coordinate(data, 'x', point.x)],
    ...(classifies ? [] : further),
    [data.y_label || (classifies ? 'x₂' : 'y'), coordinate(data, 'y', point.y)],
    ...(classifies ? further.filter((_, j) => further.length <= mostFurther || view.cell.pair?.includes(j + 2)) : []),
  ];
  const source = view.drawn === data.points && view.plot?.querySelector('[data-tips]')?.getAttribute('data-tips');
  if (!source) return rows;
  if (source !== tips.source) tips = { source, columns: source.split('\n').map((line) => line.split('\t')) };
  return [...rows, ...tips.columns.map((column) => [column[0], column[index + 1]]).filter(([, value]) => value)];
}

/** @type {(view: Pane, index: number) => void} */
export const announcePoint = (view, index) =>
  announce(describePoint(view, index).map((row) => row.join(' ')).join(', '));

/** @type {{view: Pane, points: Point[], index: number} | null} The point whose tooltip is showing. */
let tipped = null;

/**
 * Brings a cell's tooltip up to date with its point and its fit.
 * @param {CellView} view
 */
export function refreshTip(view) {
  if (tipped?.view.cell.id !== view.id) return;
  showTip(tipped.view, follow(tipped.points, tipped.index, tipped.view.data.points));
}

/**
 * Shows a point's tooltip, or with no view hides it.
 * @param {Pane} [view]
 * @param {number} [index]
 */
export function showTip(view, index = -1) {
  const [tip, point] = [byId('tip'), view?.data.points[index]];
  const frame = view && point && Frame.in(view.plot);
  const at = frame ? frame.holds(point) && frame.toScreen(point) : view && point && placeInBox(view.plot, index);
  tipped = at && view ? { view, points: view.data.points, index } : null;
  tip.hidden = !tipped;
  if (!tipped || !at) return;
  const texts = describePoint(tipped.view, index).flat();
  tip.replaceChildren(...texts.map((textContent) => create('span', { textContent })));
  const fitsRight = at.x + 18 + tip.offsetWidth < document.documentElement.clientWidth;
  tip.style.left = `${Math.max(4, fitsRight ? at.x + 18 : at.x - 18 - tip.offsetWidth)}px`;
  tip.style.top = `${Math.max(4, at.y - tip.offsetHeight - 10)}px`;
}

/**
 * Marks the locked points, for an author who is making steps.
 * @param {Element} plot
 * @param {Point[]} points
 */
export function showLocks(plot, points) {
  for (const mark of plot.querySelectorAll('[data-point]')) {
    mark.toggleAttribute('data-locked', !!points[Number(mark.getAttribute('data-point'))]?.locked);
  }
}

/**
 * Draws an audience's eyes to a place, with a ring that fades.
 * @param {{x: number, y: number}} pixel
 */
export function pointAt({ x, y }) {
  const ring = document.body.appendChild(create('i', { className: 'pointing' }));
  Object.assign(ring.style, { left: `${x}px`, top: `${y}px` });
  ring.animate({ opacity: [1, 1, 0] }, 1500).onfinish = () => ring.remove();
}
