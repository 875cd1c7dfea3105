// Editing a figure without a pointer.
/** @import {CellView} from '../cell/cell_view.js' */
import { viewAt } from '../cell/cell_view.js';
import { Frame } from './frame.js';
import { describePoint, showSelection, showTip } from './marks.js';
import { announce, within } from '../page/page.js';
import { addPoint, currentView, erasePoint, looking, moveView, select, setPoint, toggle, zoom } from './points.js';

/** @type {Record<string, [number, number]>} */
const directions = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** Nudges in a row make one step of the history. */
let gesture = {};
/** Whether the keyboard, and not the pointer, last acted on a figure. */
let steering = false;

/**
 * Goes through the points from left to right, and then the handles.
 * @param {CellView} view
 * @param {Frame} frame
 * @param {number} step
 */
function visit(view, frame, step) {
  const { points } = view.data;
  const handles = [...(view.plot?.querySelectorAll('[data-handle]') ?? [])].map((handle) => handle.getAttribute('data-handle') ?? '');
  const stops = [...[...points.keys()].sort((a, b) => points[a].x - points[b].x), ...handles];
  const at = stops.indexOf(view.handle || view.selected);
  const next = stops.at(at < 0 ? Math.min(step, 0) : (at + step) % stops.length);
  if (next === undefined) return announce('There are no points. Press Enter to add one.');
  select(view, typeof next === 'number' ? next : -1);
  const point = points[view.selected];
  if (point && !frame.holds(point)) {
    const { middle } = frame;
    moveView(view, currentView(view) ?? frame.view, { shift: { x: point.x - middle.x, y: point.y - middle.y } }, looking);
  } else showTip(view, view.selected);
  if (typeof next === 'number') return announce(describePoint(view, next).map((row) => row.join(' ')).join(', '));
  view.handle = next;
  showSelection(view);
  announce(next.includes('probe') ? 'The x to predict at. Use left and right.' : 'An end of my line. Use up and down.');
}

/**
 * @param {CellView} view
 * @param {Frame} frame
 * @param {KeyboardEvent} event
 */
function nudge(view, frame, event) {
  const [right, up] = directions[event.key];
  const point = view.data.points[view.selected];
  const share = (event.shiftKey ? 5 : 1) * (point || view.handle ? 0.005 : 0.02);
  const shift = { x: right * share * (frame.axes.x[1] - frame.axes.x[0]), y: up * share * (frame.axes.y[1] - frame.axes.y[0]) };
  if (event.altKey) return moveView(view, currentView(view) ?? frame.view, { shift: { x: 5 * shift.x, y: 5 * shift.y } }, looking);
  /** @param {{x: number, y: number}} from */
  const shifted = (from) => {
    const to = frame.tidy({ x: from.x + shift.x, y: from.y + shift.y });
    return { x: right ? to.x : from.x, y: up ? to.y : from.y };
  };
  if (view.handle) {
    const axis = view.handle.includes('probe') ? 'x' : 'y';
    const value = view.handle.split('.').reduce((/** @type {any} */ holder, key) => holder?.[key], view) ?? frame.middle[axis];
    view.set({ [view.handle]: shifted({ x: value, y: value })[axis] }, { gesture });
  } else if (point) {
    setPoint(view, view.selected, { ...point, ...shifted(point) }, { gesture });
  } else {
    view.cursor = shifted(view.cursor ?? frame.middle);
    showSelection(view);
    announce(`Cursor at ${view.cursor.x}, ${view.cursor.y}`);
  }
}

/**
 * Adds a point at the cursor, or just beside the selected point, and selects it.
 * @param {CellView} view
 * @param {Frame} frame
 */
function add(view, frame) {
  const beside = view.data.points[view.selected];
  const at = beside ? frame.tidy({ x: beside.x + 0.03 * (frame.axes.x[1] - frame.axes.x[0]), y: beside.y }) : (view.cursor ?? frame.middle);
  if (addPoint(view, at)) select(view, view.data.points.length - 1);
}

/**
 * @param {CellView} view
 * @param {Frame} frame
 * @returns {Record<string, (() => void) | false>}
 */
function commands(view, frame) {
  const { selected } = view;
  const [tools, outliers] = ['tools', 'outliers'].map((control) => !view.cell.hidden?.includes(control));
  const editable = tools && selected >= 0;
  const erase = editable && (() => {
    const { x, y } = view.data.points[selected];
    view.cursor = { x, y };
    erasePoint(view, selected);
  });
  return {
    n: () => visit(view, frame, 1),
    p: () => visit(view, frame, -1),
    enter: tools && (() => add(view, frame)),
    o: editable && outliers && (() => toggle(view, selected, 'outlier')),
    f: editable && view.cell.type === 'svm' && (() => toggle(view, selected, 'class')),
    delete: erase,
    backspace: erase,
    escape: (selected >= 0 || !!view.cursor || !!view.handle) && (() => select(view, -1)),
    '+': () => zoom(view, 0.8),
    '=': () => zoom(view, 0.8),
    '-': () => zoom(view, 1.25),
    0: () => view.set({ 'data.view': null }),
  };
}

export function watchKeyboard() {
  document.addEventListener('keydown', (event) => {
    const [view, frame] = [viewAt(event), Frame.in(within(event, '.plot'))];
    if (!view || !frame || event.ctrlKey || event.metaKey) return;
    // After a click on the figure, a clicker's arrows must still turn the page.
    const holding = steering && (view.selected >= 0 || view.cursor || view.handle);
    const idle = !holding && document.documentElement.matches('.presenting');
    const command = event.key in directions ? !idle && (() => nudge(view, frame, event)) : commands(view, frame)[event.key.toLowerCase()];
    if (!command) return;
    if (!(event.key in directions)) [gesture, steering] = [{}, true];
    event.preventDefault();
    showTip();
    command();
  });
  document.addEventListener('pointerdown', () => (steering = false));
  document.addEventListener('focusin', (event) => {
    const [view, row] = [viewAt(event), within(event, 'tr[data-index]')];
    if (view && row) showSelection(view, Number(row.dataset.index));
  });
  document.addEventListener('focusout', (event) => {
    const view = viewAt(event);
    if (!view || !within(event, '.plot, tr[data-index]')) return;
    showTip();
    Object.assign(view, { selected: -1, cursor: null, handle: '' });
    showSelection(view);
  });
}
