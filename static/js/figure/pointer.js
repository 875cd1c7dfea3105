// Mouse, pen and touch on a figure.
/** @import {CellView} from '../cell/cell_view.js' */
/** @import {XY} from './frame.js' */
/** @import {View} from '../types.js' */
import { viewAt } from '../cell/cell_view.js';
import { Frame } from './frame.js';
import { showSelection, showTip } from './marks.js';
import { within } from '../page/page.js';
import { addPoint, currentView, erasePoint, moveView, select, setPoint, toggle, zoom } from './points.js';

/**
 * One press, from down to up. It is also the gesture that makes a drag one step of the history.
 * @typedef {object} Press
 * @property {CellView} view
 * @property {Frame} frame The mapping. While the view itself is moved, it is that of the start.
 * @property {number} measured When the frame was last measured.
 * @property {View} from
 * @property {Map<number, {start: XY, now: XY}>} fingers
 * @property {number} index The held point, or −1.
 * @property {XY} grip Where that point is relative to the pointer, in pixels.
 * @property {DOMStringMap | undefined} handle
 * @property {boolean} moved
 */

/** @type {Press | null} */
let press = null;

/** @param {{clientX: number, clientY: number}} event */
const pixelOf = (event) => ({ x: event.clientX, y: event.clientY });

/** @param {string} pointerType */
const reachOf = (pointerType) => (pointerType === 'touch' ? 20 : 11);

/**
 * A finger on the background scrolls the page. On a point or a handle, or with a second finger, it holds the figure.
 * @param {Press} gesture
 */
const holds = ({ index, handle, fingers }) => index >= 0 || !!handle || fingers.size > 1;

/** @param {PointerEvent} event */
function down(event) {
  const [view, plot] = [viewAt(event), within(event, '.plot')];
  const frame = Frame.in(plot);
  if (!view || !plot || !frame || event.button !== 0) return;
  const pixel = pixelOf(event);
  plot.setPointerCapture(event.pointerId);
  if (press?.view === view && !event.isPrimary) {
    if (press.moved && (press.index >= 0 || press.handle)) return; // a stray finger must not break off a drag
    for (const finger of press.fingers.values()) finger.start = finger.now;
    Object.assign(press, { frame, from: currentView(view), index: -1, handle: undefined });
    press.fingers.set(event.pointerId, { start: pixel, now: pixel });
    return;
  }
  const handle = within(event, '[data-handle]')?.dataset;
  const index = handle ? -1 : frame.nearest(view.data.points, pixel, reachOf(event.pointerType));
  const at = index < 0 ? pixel : frame.toScreen(view.data.points[index]);
  press = {
    view, frame, measured: event.timeStamp, index, handle: handle && { ...handle }, moved: false, from: currentView(view) ?? frame.view,
    grip: { x: at.x - pixel.x, y: at.y - pixel.y }, fingers: new Map([[event.pointerId, { start: pixel, now: pixel }]]),
  };
}

/** @param {PointerEvent} event */
function move(event) {
  const finger = press?.fingers.get(event.pointerId);
  if (!press || !finger) return hover(event);
  const { view, index, handle, grip } = press;
  finger.now = pixelOf(event);
  if (!press.moved) {
    if (Math.hypot(finger.now.x - finger.start.x, finger.now.y - finger.start.y) < reachOf(event.pointerType) / 3) return;
    press.moved = true;
    showTip();
    Object.assign(view, { selected: -1, cursor: null, handle: '' });
  }
  if (event.pointerType === 'touch' && !holds(press)) return;
  if (!view.live) view.setLive(true);
  // A held point goes by the page as it is now, which may have moved. Measuring is too slow to do at every move.
  if ((index >= 0 || handle) && event.timeStamp - press.measured > 100) {
    Object.assign(press, { frame: Frame.in(view.plot) ?? press.frame, measured: event.timeStamp });
  }
  const now = press.frame;
  const at = now.tidy(now.toData({ x: finger.now.x + grip.x, y: finger.now.y + grip.y }));
  if (handle) view.set({ [handle.handle ?? '']: handle.axis === 'x' ? at.x : at.y }, { gesture: press });
  else if (index < 0) slide(press);
  else if (view.data.points[index]) setPoint(view, index, { ...view.data.points[index], ...at }, { gesture: press });
}

/**
 * Pans with one finger or the mouse, and also zooms with two fingers.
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
  const { view, moved, handle, fingers } = press;
  if (moved) view.setLive(false);
  else if (event.type === 'pointerup' && !handle && fingers.size === 1) tap(press, pixelOf(event));
  press = null;
}

/**
 * @param {Press} press
 * @param {XY} pixel
 */
function tap({ view, frame, index }, pixel) {
  const locked = view.cell.hidden?.includes('tools');
  const tool = locked ? '' : view.screen.tool;
  const adding = tool === '' || tool.startsWith('add');
  showTip();
  if (index < 0) {
    const at = frame.toData(pixel);
    select(view, -1);
    if (adding && frame.holds(at) && !locked) addPoint(view, frame.tidy(at));
  } else if (adding) {
    select(view, index);
    showTip(view, index);
  } else if (tool === 'erase') erasePoint(view, index);
  else toggle(view, index, tool === 'flip' ? 'class' : 'outlier');
}

/** @type {CellView | undefined} The cell with a point lit from its table. */
let litFromTable;

/** @param {PointerEvent} event */
function hover(event) {
  if (event.pointerType === 'touch') return;
  const [view, plot, row] = [viewAt(event), within(event, '.plot'), within(event, 'tr[data-index]')];
  const index = view && plot ? (Frame.in(plot)?.nearest(view.data.points, pixelOf(event), reachOf('mouse')) ?? -1) : -1;
  showTip(view, index);
  if (view && plot) view.slot.dataset.over = index < 0 ? '' : view.screen.tool || 'add';
  if (litFromTable) showSelection(litFromTable);
  litFromTable = row ? view : undefined;
  if (view && row) showSelection(view, Number(row.dataset.index));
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
  document.addEventListener('touchstart', (event) => {
    // A touch that cannot be cancelled is catching a page that is still gliding, and means nothing to the figure.
    if (!event.cancelable && !press?.moved) press = null;
    else if (press && event.cancelable && holds(press)) event.preventDefault();
  }, { passive: false });
  document.addEventListener('wheel', (event) => {
    const [view, frame] = [viewAt(event), (event.ctrlKey || event.metaKey) && Frame.in(within(event, '.plot'))];
    if (!view || !frame) return;
    event.preventDefault();
    zoom(view, Math.exp(Math.max(-30, Math.min(30, event.deltaY)) / 150), frame.toData(pixelOf(event)));
  }, { passive: false });
}
