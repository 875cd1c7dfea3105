// Turns a figure in three dimensions, by dragging and by the arrows. The server marks one with:
//   data-turn="azimuth elevation"     the angles that it was drawn at, in degrees; the cell keeps them in "turn"
//   data-heights="low high pixels"    what its upright axis spans, and how long that is drawn
// In a cell's own figure, a [data-point] can be dragged up and down, or clicked with a tool.
/** @import {CellView} from '../cell/cell_view.js' */
/** @import {Turn} from '../types.js' */
import { viewAt } from '../page/views.js';
import { follow } from '../core/lists.js';
import { announce, within } from '../page/page.js';
import { clamp, numbers, ranges, tidied } from './frame.js';
import { clickUsesTool, pointTools, toolOf } from './tools.js';
import { findAll, nearestMark } from '../page/dom.js';

const degrees = { perPixel: 0.4, perKey: 5 };
/** In pixels: how far off a point can be taken, and how far a click may slip before it is a drag. */
const [reach, slip] = [11, 4];

/** @type {Record<string, [number, number] | undefined>} A key acts like a drag that way. */
const directions = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** Whether the keyboard, and not the pointer, brought the focus. */
let byKeyboard = false;

/** @param {Event} event */
function boxAt(event) {
  const area = within(event, 'button, a, [data-set]') ? null : within(event, '.plot, svg');
  return /** @type {SVGGraphicsElement | null} */ (area?.querySelector('[data-turn]') ?? null);
}

/**
 * The notebook knows first, since the drawing may be an answer behind.
 * @param {CellView} view
 * @param {SVGElement} box
 * @returns {Turn}
 */
function anglesOf(view, box) {
  const [azimuth, elevation] = numbers(box.dataset.turn);
  return view.cell.turn ?? { azimuth, elevation };
}

/**
 * Turns the near side of the box by so many degrees. Like opening a tab, that is no step of the history.
 * @param {CellView} view
 * @param {Turn} from
 * @param {number} right
 * @param {number} down
 */
function turn(view, from, right, down) {
  const round = (/** @type {number} */ angle) => Math.round(10 * angle) / 10;
  const azimuth = round(((((from.azimuth - right + 180) % 360) + 360) % 360) - 180);
  view.set({ 'cell.turn': { azimuth, elevation: round(clamp(from.elevation + down, -90, 90)) } }, { quiet: true });
}

/**
 * Returns what a drag does to a point, or null if the box is seen from too far above to tell heights.
 * @param {CellView} view
 * @param {SVGGraphicsElement} box
 * @param {number} index
 */
function lifting(view, box, index) {
  const [low, high, drawn] = numbers(box.dataset.heights);
  const [pixels, gesture, { points }] = [drawn * (box.getScreenCTM()?.d ?? 1), {}, view.data];
  const axes = ranges(box.dataset.view);
  if (drawn < 2 * reach) return null;
  return (/** @type {number} */ _, /** @type {number} */ down) => {
    const held = follow(points, index, view.data.points);
    const y = tidied(points[index].y - (down * (high - low)) / pixels, [low, high], pixels);
    if (held >= 0) view.set({ [`data.points.${held}.y`]: y, 'data.view': axes }, { gesture });
  };
}

/** @param {PointerEvent} event */
function press(event) {
  const [view, box] = [viewAt(event), boxAt(event)];
  byKeyboard = false;
  if (!view || !box || event.button !== 0 || !event.isPrimary) return;
  const [from, letGo] = [anglesOf(view, box), new AbortController()];
  const pressed = Number(nearestMark(findAll(box.closest('.plot'), '[data-point]'), event, reach)?.dataset.point ?? -1);
  const usesTool = clickUsesTool(view, box);
  const index = follow(view.drawn, pressed, view.data.points);
  const [lift, tool] = [index >= 0 && toolOf(view) !== 'inspect' && lifting(view, box, index), toolOf(view)];
  const drag = lift || ((right, down) => turn(view, from, right * degrees.perPixel, down * degrees.perPixel));
  // A finger that sets off up or down, and not from a point, is scrolling.
  let [moved, holds] = [false, event.pointerType !== 'touch' || !!lift];
  const listening = { signal: letGo.signal, passive: false };
  (box.closest('.plot') ?? box.ownerSVGElement)?.setPointerCapture(event.pointerId);
  event.target?.addEventListener('touchmove', (move) => holds && move.cancelable && move.preventDefault(), listening);
  document.addEventListener('pointermove', (now) => {
    const [right, down] = [now.clientX - event.clientX, now.clientY - event.clientY];
    if (now.pointerId !== event.pointerId || (!moved && Math.hypot(right, down) < slip)) return;
    holds ||= !moved && Math.abs(right) > Math.abs(down);
    moved = true;
    if (holds && !view.live) view.setLive(true);
    if (holds) drag(right, down);
  }, listening);
  for (const type of /** @type {const} */ (['pointerup', 'pointercancel'])) {
    document.addEventListener(type, (last) => {
      if (last.pointerId !== event.pointerId) return;
      letGo.abort();
      if (moved) view.setLive(false);
      else if (type === 'pointerup' && index >= 0 && usesTool) pointTools[tool]?.(view, index);
    }, listening);
  }
}

/** @param {KeyboardEvent} event */
function turnByKey(event) {
  const [view, box, way] = [viewAt(event), boxAt(event), directions[event.key]];
  byKeyboard ||= event.key === 'Tab';
  if (!view || !box || event.ctrlKey || event.metaKey || event.altKey || (!way && event.key !== '0')) return;
  // After a click on the figure, a clicker's arrows must still turn the page.
  if (way && !byKeyboard && document.documentElement.matches('.presenting')) return;
  event.preventDefault();
  if (!way) return void view.set({ 'cell.turn': null }, { quiet: true });
  const stride = degrees.perKey * (event.shiftKey ? 3 : 1);
  turn(view, anglesOf(view, box), way[0] * stride, way[1] * stride);
  const { azimuth, elevation } = anglesOf(view, box);
  announce(`Seen from ${Math.round(azimuth)} degrees round and ${Math.round(elevation)} degrees up.`);
}

export function watchTurning() {
  document.addEventListener('pointerdown', press);
  document.addEventListener('keydown', turnByKey);
}
