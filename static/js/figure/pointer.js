// Mouse, pen and touch on a figure.
/** @import {CellView} from '../cell/cell_view.js' */
/** @import {XY} from './frame.js' */
/** @import {Handle} from './handles.js' */
/** @import {Point, View} from '../types.js' */
import { viewAt } from '../page/views.js';
import { follow } from '../core/lists.js';
import { isStrayClick } from '../page/double_click.js';
import { within } from '../page/page.js';
import { Frame, clamp } from './frame.js';
import { moveHandle, readHandle } from './handles.js';
import { pointAt, showRow, showSelection, showTip } from './marks.js';
import { addPoints, currentView, movePoint, moveView, select, staysPut, zoom } from './points.js';
import { clickUsesTool, pointTools, puff, strokeTools, toolOf } from './tools.js';

/**
 * In pixels: how far off a point can be taken, how near a tap is on it and so adds no other, and how far a click may
 * slip before it is a drag. A click that is to erase or mark a point may slip by the whole reach.
 */
const mouse = { reach: 11, onPoint: 11, slip: 5 };
const finger = { reach: 20, onPoint: 7, slip: 7 };

/** A finger that rests this many milliseconds near a point is not about to scroll. */
const restTime = 300;
/** Among this many points within its reach, a finger lands on one by chance. */
const crowd = 4;

/**
 * One press, from down to up. It is also the gesture that makes a drag one step of the history.
 * @typedef {object} Press
 * @property {CellView} view
 * @property {Element | null} plot Null for a handle in another figure.
 * @property {Frame} frame The mapping. While the view itself is moved, it is that of the start.
 * @property {number} began
 * @property {number} measured When the frame was last measured.
 * @property {View} from
 * @property {Map<number, {start: XY, now: XY}>} fingers
 * @property {typeof mouse} hand
 * @property {string} tool
 * @property {Point[]} points The points that index counts in.
 * @property {number} index The point within reach, or −1.
 * @property {XY} grip Where that point or the handle is relative to the pointer, in pixels.
 * @property {Handle | null} handle
 * @property {number} reach How wide a stroke is, to each side.
 * @property {XY} reached How far a stroke has got.
 * @property {boolean} holds Whether the press belongs to the figure. If not, a finger scrolls the page.
 * @property {boolean} moved
 */

/** @type {Press | null} */
let press = null;

/** @param {{clientX: number, clientY: number}} event */
const pixelOf = (event) => ({ x: event.clientX, y: event.clientY });

/**
 * Returns the plot under an event, unless a control that lies on it is.
 * @param {Event} event
 */
const plotAt = (event) =>
  (within(event, 'button, a, [data-set], div.choice ~ * [data-axis]') ? null : within(event, '.plot'));

/**
 * A finger that lands on a figure may be about to scroll. It takes a point at once only if it is not there by chance.
 * @param {Press} press
 */
function takesAtOnce({ view, frame, tool, points, index, reached }) {
  if (tool === 'spray') return true;
  if (index < 0 || tool === 'inspect') return false;
  if (tool === 'erase') return true;
  const near = (/** @type {number} */ reach) => frame.within(points, reached, reach).length;
  return index === view.selected || (near(finger.onPoint) > 0 && near(finger.reach) < crowd);
}

/** @param {Press} press */
const canEdit = ({ index, tool }) => (index >= 0 && tool !== 'inspect') || tool in strokeTools;

/** @type {(press: Press, event: Event) => boolean} */
const hasRested = (press, event) => canEdit(press) && !press.moved && event.timeStamp - press.began >= restTime;

/** @param {PointerEvent} event */
function down(event) {
  const [view, plot, mark] = [viewAt(event), plotAt(event), within(event, '[data-handle]')];
  const frame = mark ? Frame.around(mark) : Frame.in(plot);
  if (!view || !frame || event.button !== 0) return;
  (plot ?? frame.svg).setPointerCapture(event.pointerId);
  const pixel = pixelOf(event);
  if (press?.view === view && !event.isPrimary) return addFinger(press, frame, event);
  const handle = mark && readHandle(view, mark);
  if (mark && !handle) return;
  const [hand, tool] = [event.pointerType === 'touch' ? finger : mouse, toolOf(view)];
  const { points } = plot ? view.paneAt(plot).data : view.data;
  const nearest = handle ? -1 : frame.nearest(points, pixel, hand.reach);
  const index = nearest >= 0 && tool !== 'lock' && staysPut(view, points[nearest]) ? -1 : nearest;
  const place = handle ? handle.drawnAt : points[index];
  const at = place && frame.holds(place) ? frame.toScreen(place) : pixel;
  const fresh = (press = {
    view, plot, frame, hand, tool, points, index, handle, began: event.timeStamp, measured: event.timeStamp,
    from: currentView(view) ?? frame.view, fingers: new Map([[event.pointerId, { start: pixel, now: pixel }]]),
    grip: { x: at.x - pixel.x, y: at.y - pixel.y }, reach: hand.reach, reached: pixel,
    holds: hand === mouse || !!handle, moved: false,
  });
  fresh.holds ||= takesAtOnce(fresh);
  if (fresh.holds || index < 0) return;
  setTimeout(() => press === fresh && !fresh.moved && plot === view.plot && showSelection(view, index), restTime);
}

/**
 * @param {Press} press
 * @param {Frame} frame
 * @param {PointerEvent} event
 */
function addFinger(press, frame, event) {
  // A stray finger must not break off a drag.
  if (!press.plot || (press.moved && (canEdit(press) || press.handle))) return;
  for (const other of press.fingers.values()) other.start = other.now;
  Object.assign(press, { frame, from: currentView(press.view), index: -1, handle: null, tool: 'none', holds: true });
  press.fingers.set(event.pointerId, { start: pixelOf(event), now: pixelOf(event) });
}

/**
 * Decides whether a press has become a drag, and whose that is.
 * @param {Press} press
 * @param {XY} start
 * @param {PointerEvent} event
 */
function beginDrag(press, start, event) {
  const { view, hand, tool, index } = press;
  const [across, along] = [Math.abs(event.clientX - start.x), Math.abs(event.clientY - start.y)];
  if (Math.hypot(across, along) < (index >= 0 && tool in pointTools ? mouse.reach : hand.slip)) return;
  press.holds ||= hasRested(press, event) || (canEdit(press) && across > along);
  press.moved = true;
  showTip();
  Object.assign(view, { selected: -1, cursor: null, handle: '' });
}

/** @param {PointerEvent} event */
function move(event) {
  const pointer = press?.fingers.get(event.pointerId);
  if (!press || !pointer) return hover(event);
  if (isStrayClick()) return;
  pointer.now = pixelOf(event);
  if (!press.moved) beginDrag(press, pointer.start, event);
  if (!press.moved || !press.holds) return;
  const { view, plot, index, handle, grip } = press;
  const stroke = !handle && strokeTools[press.tool];
  view.focusPane(plot);
  if (!view.live) view.setLive(true);
  if (!handle && !stroke && (index < 0 || press.tool === 'inspect' || press.frame.places)) return slide(press);
  // What is held goes by the page as it is now, which may have moved. Measuring is too slow to do at every move.
  if (plot && event.timeStamp - press.measured > 100) {
    Object.assign(press, { frame: Frame.in(view.plot) ?? press.frame, measured: event.timeStamp });
  }
  if (stroke) return stroke(press, pointer.now);
  const at = press.frame.tidy(press.frame.toData({ x: pointer.now.x + grip.x, y: pointer.now.y + grip.y }));
  if (handle) return void moveHandle(view, handle, at, { gesture: press });
  const held = follow(press.points, index, view.data.points);
  if (held < 0) return;
  movePoint(view, held, at, { gesture: press });
  Object.assign(press, { points: view.data.points, index: held });
}

/**
 * Pans with the mouse, and pans and zooms with two fingers.
 * @param {Press} gesture
 */
function slide(gesture) {
  const [a, b = a] = gesture.fingers.values();
  /** @param {'start' | 'now'} when */
  const grasp = (when) => ({
    middle: gesture.frame.toData({ x: (a[when].x + b[when].x) / 2, y: (a[when].y + b[when].y) / 2 }),
    spread: Math.max(1, Math.hypot(a[when].x - b[when].x, a[when].y - b[when].y)),
  });
  const [start, now] = [grasp('start'), grasp('now')];
  const shift = { x: start.middle.x - now.middle.x, y: start.middle.y - now.middle.y };
  moveView(gesture.view, gesture.from, { scale: start.spread / now.spread, about: now.middle, shift }, { gesture });
}

/** @param {PointerEvent} event */
function up(event) {
  if (!press?.fingers.has(event.pointerId)) return;
  const ended = press;
  const { view, moved, handle, fingers } = ended;
  press = null;
  if (moved) view.setLive(false);
  else if (event.type === 'pointerup' && !handle && fingers.size === 1 && !isStrayClick()) tap(ended);
  showSelection(view);
}

/** @param {Press} press */
function tap({ view, plot, frame, hand, tool: chosen, points, index: pressed, reached: pixel }) {
  const tool = clickUsesTool(view, plot) ? chosen : 'none';
  const index = follow(points, pressed, view.data.points);
  const [at, useOnPoint] = [frame.toData(pixel), pointTools[tool]];
  showTip();
  if (useOnPoint && index >= 0) {
    useOnPoint(view, index);
  } else if (tool === 'spray') {
    if (frame.holds(at)) puff(view, frame, pixel);
  } else if (tool === 'add' && !frame.places && frame.holds(at) && frame.nearest(points, pixel, hand.onPoint) < 0) {
    select(view, -1);
    addPoints(view, [frame.tidy(at)]);
  } else {
    select(view, index);
    showTip(view, index);
    if (view.screen.slide && index < 0) pointAt(pixel);
  }
}

/** @type {CellView | undefined} The cell with a point lit from its table. */
let litFromTable;

/** @param {PointerEvent} event */
function hover(event) {
  if (event.pointerType === 'touch') return;
  const [view, plot, row] = [viewAt(event), plotAt(event), within(event, 'tr[data-index]')];
  const pane = plot ? view?.paneAt(plot) : undefined;
  const index = pane ? (Frame.in(plot)?.nearest(pane.data.points, pixelOf(event), mouse.reach) ?? -1) : -1;
  showTip(pane, index);
  const locked = pane?.data.points[index]?.locked && view?.screen.tool !== 'lock';
  if (view && plot) view.slot.dataset.over = index < 0 || locked ? '' : view.screen.tool || toolOf(view);
  if (litFromTable) showSelection(litFromTable);
  litFromTable = row ? view : undefined;
  if (view && row) showRow(view, row);
}

/** @param {Event} event */
function keepPageStill(event) {
  if (press && event.cancelable && (press.holds || hasRested(press, event))) event.preventDefault();
}

/** @param {TouchEvent} event */
function touched(event) {
  // A touch that cannot be cancelled is catching a page that is still gliding, and means nothing to the figure.
  if (!event.cancelable && !press?.moved) press = null;
  keepPageStill(event);
  // A touch's moves go to the mark where it began, even once an answer has taken that out of the page.
  if (press) event.target?.addEventListener('touchmove', keepPageStill, { passive: false });
}

export function watchPointer() {
  document.addEventListener('pointerdown', down);
  document.addEventListener('pointermove', move);
  document.addEventListener('pointerup', up);
  document.addEventListener('pointercancel', up);
  document.addEventListener('scroll', () => {
    showTip();
    if (press) press.measured = 0;
  }, { capture: true, passive: true });
  document.addEventListener('touchstart', touched, { passive: false });
  document.addEventListener('touchmove', keepPageStill, { passive: false });
  document.addEventListener('contextmenu', (event) => press?.hand === finger && event.preventDefault());
  document.addEventListener('wheel', (event) => {
    const [view, frame] = [viewAt(event), (event.ctrlKey || event.metaKey) && Frame.in(within(event, '.plot'))];
    if (!view || !frame) return;
    event.preventDefault();
    zoom(view, Math.exp(clamp(event.deltaY, -30, 30) / 150), frame.toData(pixelOf(event)));
  }, { passive: false });
}
