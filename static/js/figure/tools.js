// What each tool does at a place or along a stroke, for the pointer and the keyboard alike.
/** @import {CellView} from '../cell/cell_view.js' */
/** @import {Frame, XY} from './frame.js' */
/** @import {Manner} from '../core/document.js' */
import { offers } from '../core/document.js';
import { isGuarded } from '../core/tables.js';
import { isSecondClick, isStrayClick, spendClick } from '../page/double_click.js';
import { clamp } from './frame.js';
import { addPoints, classCount, erasePoints } from './points.js';

/** In pixels: how far a stroke goes for each point, and how far the points stray from it (a standard deviation). */
const spray = { spacing: 10, spread: 11, pointsInPuff: 5 };

/**
 * Returns the chosen tool without its class, or "none" where there are no tools or a click only points.
 * @param {CellView} view
 */
export function toolOf({ cell, data, screen, slot }) {
  const hasTools = offers(cell, 'tools') || screen.staging || screen.slide === 'full';
  if (!hasTools || (screen.slide && ['', 'point'].includes(screen.tool))) return 'none';
  // A student who is asked for a regression's point sees no tools, so one chosen earlier must not linger.
  if (slot.dataset.asks === 'points' && cell.type === 'regression') return 'add';
  return screen.tool.split(':')[0] || (isGuarded(data) ? 'inspect' : 'add');
}

/**
 * Reports whether a click on a plot is to use the tool. One that chooses a pane is not. Nor is the second of a
 * double click, which would add a twin, undo a flip or erase a neighbour; only Spray is meant to be repeated.
 * @param {CellView} view
 * @param {Element | null} plot
 */
export function clickUsesTool(view, plot) {
  if (!view.focusPane(plot)) return !isStrayClick() && (!isSecondClick() || toolOf(view) === 'spray');
  spendClick();
  return false;
}

/** @type {(field: 'outlier' | 'locked') => (view: CellView, index: number) => void} */
const toggling = (field) => (view, index) =>
  view.set({ [`data.points.${index}.${field}`]: view.data.points[index][field] ? null : true });

/** @type {Record<string, ((view: CellView, index: number) => void) | undefined>} The tools that act on one point. */
export const pointTools = {
  erase: (view, index) => erasePoints(view, [index]),
  flip(view, index) {
    const next = ((view.data.points[index].class ?? 0) + 1) % classCount(view);
    view.set({ [`data.points.${index}.class`]: next || null });
  },
  outlier: toggling('outlier'),
  lock: toggling('locked'),
};

/**
 * Adds a point near each pixel, by the Box–Muller transform. Those that fall outside the frame are lost.
 * @param {CellView} view
 * @param {Frame} frame
 * @param {XY[]} pixels
 * @param {Manner} [manner]
 */
function scatter(view, frame, pixels, manner) {
  const places = pixels.map(({ x, y }) => {
    const radius = spray.spread * Math.sqrt(-2 * Math.log(1 - Math.random()));
    const angle = 2 * Math.PI * Math.random();
    return frame.toData({ x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) });
  });
  addPoints(view, places.filter((place) => frame.holds(place)).map((place) => frame.tidy(place)), manner);
}

/**
 * Sprays on the spot.
 * @param {CellView} view
 * @param {Frame} frame
 * @param {XY} pixel
 */
export const puff = (view, frame, pixel) => scatter(view, frame, Array(spray.pointsInPuff).fill(pixel));

/** @typedef {{view: CellView, frame: Frame, reach: number, reached: XY}} Stroke It is one step of the history. */

/**
 * Points go by the distance covered, so that a slow hand and a fast one spray alike.
 * @param {Stroke} stroke
 * @param {XY} to
 */
function sprayAlong(stroke, to) {
  const from = stroke.reached;
  const steps = Math.hypot(to.x - from.x, to.y - from.y) / spray.spacing;
  const pixels = Array.from({ length: Math.floor(steps) }, (_, i) => between(from, to, (i + 1) / steps));
  stroke.reached = pixels.at(-1) ?? from;
  scatter(stroke.view, stroke.frame, pixels, { gesture: stroke });
}

/** @type {(from: XY, to: XY, share: number) => XY} */
const between = (from, to, share) => ({ x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) });

/**
 * Erases along the whole line between two moves, which a fast hand leaves far apart.
 * @param {Stroke} stroke
 * @param {XY} to
 */
function eraseAlong(stroke, to) {
  const { view, frame, reach, reached: from } = stroke;
  const [right, down] = [to.x - from.x, to.y - from.y];
  const touched = view.data.points.flatMap((point, i) => {
    const at = frame.toScreen(point);
    const share = ((at.x - from.x) * right + (at.y - from.y) * down) / (right ** 2 + down ** 2 || 1);
    const nearest = between(from, to, clamp(share, 0, 1));
    return Math.hypot(at.x - nearest.x, at.y - nearest.y) <= reach && frame.holds(point) ? [i] : [];
  });
  stroke.reached = to;
  erasePoints(view, touched, { gesture: stroke });
}

/** @type {Record<string, ((stroke: Stroke, to: XY) => void) | undefined>} The tools that act along a drag. */
export const strokeTools = { spray: sprayAlong, erase: eraseAlong };
