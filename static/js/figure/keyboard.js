// Editing a figure without a pointer. The arrows move a cursor, or else the point or handle that N or P has reached.
/** @import {CellView} from '../cell/cell_view.js' */
/** @import {XY} from './frame.js' */
import { offers } from '../core/document.js';
import { viewAt } from '../page/views.js';
import { announce, within } from '../page/page.js';
import { Frame } from './frame.js';
import { describeHandle, handleMarks, moveHandle, placeOf, reachedHandle, readHandle } from './handles.js';
import { announcePoint, showRow, showSelection, showTip } from './marks.js';
import { addPoints, classCount, currentView, looking, movePoint, moveView, select, zoom } from './points.js';
import { pointTools, puff, toolOf } from './tools.js';

/** @type {Record<string, [number, number]>} */
const directions = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** How far one key moves each thing, as a share of the axis. */
const strides = { held: 0.005, cursor: 0.02, beside: 0.03, view: 0.1 };
/** The radius of the cursor's ring, in pixels. */
const cursorReach = 15;

/** Nudges in a row make one step of the history. */
let gesture = {};
/** Whether the keyboard, and not the pointer, last acted on a figure. */
let byKeyboard = false;

/**
 * @param {CellView} view
 * @param {Frame} frame
 * @param {XY} point
 */
function centreOn(view, frame, point) {
  const from = currentView(view) ?? frame.view;
  const { x, y } = frame.placeOf(point);
  const shift = { x: x - (from.x[0] + from.x[1]) / 2, y: y - (from.y[0] + from.y[1]) / 2 };
  moveView(view, from, { shift }, looking);
}

/**
 * Goes through the points from left to right, and then the handles.
 * @param {CellView} view
 * @param {Frame} frame
 * @param {number} step
 */
function visit(view, frame, step) {
  const { points } = view.data;
  const leftToRight = [...points.keys()].sort((a, b) => frame.placeOf(points[a]).x - frame.placeOf(points[b]).x);
  const stops = [...leftToRight, ...handleMarks(view)];
  const at = stops.indexOf(reachedHandle(view) ?? view.selected);
  const next = stops.at(at < 0 ? Math.min(step, 0) : (at + step) % stops.length);
  if (next === undefined) return announce('There are no points. Press Enter to add one.');
  if (typeof next !== 'number') {
    Object.assign(view, { selected: -1, cursor: null, handle: next.dataset.handle });
    showSelection(view);
    return announce(describeHandle(next));
  }
  select(view, next);
  if (frame.holds(points[next])) showTip(view, next);
  else centreOn(view, frame, points[next]);
  announcePoint(view, next);
}

/**
 * Returns how far an arrow key goes, in the data's units.
 * @param {Frame} frame
 * @param {KeyboardEvent} event
 * @param {number} stride
 */
function shiftFor({ axes }, event, stride) {
  const [right, up] = directions[event.key].map((way) => way * stride * (event.shiftKey ? 5 : 1));
  return { x: right * (axes.x[1] - axes.x[0]), y: up * (axes.y[1] - axes.y[0]) };
}

/**
 * Moves a place within the frame. A coordinate that does not move keeps all its digits.
 * @param {Frame} frame
 * @param {XY} from
 * @param {XY} shift
 */
function shifted(frame, from, shift) {
  const to = frame.tidy({ x: from.x + shift.x, y: from.y + shift.y });
  return { x: shift.x ? to.x : from.x, y: shift.y ? to.y : from.y };
}

/**
 * @param {CellView} view
 * @param {HTMLElement} mark
 * @param {KeyboardEvent} event
 */
function nudgeHandle(view, mark, event) {
  const [handle, frame] = [readHandle(view, mark), Frame.around(mark)];
  if (!handle || !frame) return;
  const shift = shiftFor(frame, event, strides.held);
  if (!handle.gauge && !handle.paths.some(([axis]) => shift[axis])) return;
  moveHandle(view, handle, shifted(frame, placeOf(view, handle, frame.middle), shift), { gesture });
}

/**
 * @param {CellView} view
 * @param {Frame} frame
 * @param {KeyboardEvent} event
 */
function nudge(view, frame, event) {
  const [point, mark] = [view.data.points[view.selected], reachedHandle(view)];
  if (event.altKey) {
    moveView(view, currentView(view) ?? frame.view, { shift: shiftFor(frame, event, strides.view) }, looking);
  } else if (mark) {
    nudgeHandle(view, mark, event);
  } else if (point && !frame.holds(point)) {
    centreOn(view, frame, point); // a nudge would pull it all the way into the frame
  } else if (point && toolOf(view) === 'inspect') {
    announce('Inspect moves no point. Choose another tool first.');
  } else if (point) {
    const to = shifted(frame, frame.placeOf(point), shiftFor(frame, event, strides.held));
    movePoint(view, view.selected, to, { gesture });
  } else {
    view.cursor = shifted(frame, view.cursor ?? frame.middle, shiftFor(frame, event, strides.cursor));
    showSelection(view);
    announce(`Cursor at ${view.cursor.x}, ${view.cursor.y}`);
  }
}

/**
 * Uses a tool on the point that has been reached, or else on the one under the cursor.
 * @param {CellView} view
 * @param {Frame} frame
 * @param {string} tool
 */
function useOnPoint(view, frame, tool) {
  const { selected, cursor, data: { points } } = view;
  const index = cursor ? frame.nearest(points, frame.toScreen(cursor), cursorReach) : selected;
  if (index < 0) return announce('There is no point here. Press N to reach one.');
  if (tool === 'erase') view.cursor ??= frame.placeOf(points[index]);
  pointTools[tool]?.(view, index);
}

/**
 * Does what a click would. A new point is not taken hold of, so the arrows go on to the place for the next.
 * @param {CellView} view
 * @param {Frame} frame
 */
function useTool(view, frame) {
  const [tool, { points }] = [toolOf(view), view.data];
  if (tool in pointTools) return useOnPoint(view, frame, tool);
  const { x, y } = frame.placeOf(points[view.selected] ?? view.cursor ?? frame.middle);
  const taken = tool === 'add' && points.some((point) => frame.placeOf(point).x === x && point.y === y);
  const at = frame.tidy({ x: x + (taken ? strides.beside * (frame.axes.x[1] - frame.axes.x[0]) : 0), y });
  Object.assign(view, { selected: -1, cursor: at, handle: '' });
  if (tool === 'spray') puff(view, frame, frame.toScreen(at));
  else addPoints(view, [at]);
}

/**
 * @param {CellView} view
 * @param {Frame} frame
 * @returns {Record<string, (() => void) | false>}
 */
function commands(view, frame) {
  const place = view.data.points[view.selected] ?? view.cursor;
  const editable = !['none', 'inspect'].includes(toolOf(view));
  const allows = (/** @type {string} */ tool) => editable || (tool === 'outlier' && toolOf(view) === 'inspect');
  const use = (/** @type {string} */ tool) => allows(tool) && !!place && (() => useOnPoint(view, frame, tool));
  const zoomBy = (/** @type {number} */ scale) => () => zoom(view, scale, place ? frame.placeOf(place) : undefined);
  return {
    n: () => visit(view, frame, 1),
    p: () => visit(view, frame, -1),
    enter: editable && (() => useTool(view, frame)),
    o: offers(view.cell, 'outliers') && use('outlier'),
    f: classCount(view) > 1 && use('flip'),
    delete: use('erase'),
    backspace: use('erase'),
    escape: (!!place || !!view.handle) && (() => select(view, -1)),
    '+': zoomBy(0.8),
    '=': zoomBy(0.8),
    '-': zoomBy(1.25),
    0: () => view.set({ 'data.view': null }),
  };
}

/**
 * @param {CellView} view
 * @param {KeyboardEvent} event
 */
function commandFor(view, event) {
  const [mark, isArrow] = [within(event, '[data-handle]'), event.key in directions];
  if (mark && isArrow) return () => nudgeHandle(view, mark, event);
  const frame = !within(event, 'button, a, [data-set]') && Frame.in(within(event, '.plot'));
  if (!frame) return false;
  if (!isArrow) return commands(view, frame)[event.key.toLowerCase()];
  // After a click on the figure, a clicker's arrows must still turn the page.
  const holding = byKeyboard && (view.selected >= 0 || view.cursor || view.handle);
  return (holding || !document.documentElement.matches('.presenting')) && (() => nudge(view, frame, event));
}

export function watchKeyboard() {
  document.addEventListener('keydown', (event) => {
    const view = viewAt(event);
    const command = view && !event.ctrlKey && !event.metaKey && commandFor(view, event);
    if (!command) return;
    if (!(event.key in directions)) [gesture, byKeyboard] = [{}, true];
    event.preventDefault();
    showTip();
    // Like a click, the Enter that chooses a pane does no more.
    if (!view.focusPane(within(event, '.pane')) || event.key !== 'Enter') command();
  });
  document.addEventListener('pointerdown', () => ([gesture, byKeyboard] = [{}, false]));
  document.addEventListener('focusin', (event) => {
    const [view, row] = [viewAt(event), within(event, 'tr[data-index]')];
    if (view && row) showRow(view, row);
  });
  document.addEventListener('focusout', (event) => {
    const view = viewAt(event);
    if (!view || !within(event, '.plot, tr[data-index]')) return;
    showTip();
    Object.assign(view, { selected: -1, cursor: null, handle: '' });
    showSelection(view);
  });
}
