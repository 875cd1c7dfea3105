// Reaches the points of a figure in three dimensions by the keys that reach them in a flat one.
/** @import {CellView} from '../cell/cell_view.js' */
import { offers } from '../core/document.js';
import { announce, within } from '../page/page.js';
import { viewAt } from '../page/views.js';
import { numbers, ranges, tidied } from './frame.js';
import { announcePoint, showTip } from './marks.js';
import { select } from './points.js';
import { pointTools, toolOf } from './tools.js';

/** An arrow moves a point by one of this many steps up the box. */
const steps = 200;

/** Nudges in a row make one step of the history. */
let gesture = {};

/** @param {CellView} view */
function describe(view) {
  showTip(view, view.selected);
  announcePoint(view, view.selected);
}

/**
 * @param {CellView} view
 * @param {number} step
 */
function visit(view, step) {
  const count = view.data.points.length;
  if (!count) return announce('There are no points.');
  gesture = {};
  select(view, ((view.selected < 0 ? Math.min(step, 0) : view.selected + step) + count) % count);
  describe(view);
}

/**
 * @param {CellView} view
 * @param {SVGElement} box
 * @param {number} way
 */
function lift(view, box, way) {
  const [low, high] = numbers(box.dataset.heights);
  const point = view.data.points[view.selected];
  if (point.locked || !(high > low)) return announce('This point cannot be moved here.');
  const y = tidied(point.y + (way * (high - low)) / steps, [low, high], 2 * steps);
  view.set({ [`data.points.${view.selected}.y`]: y, 'data.view': ranges(box.dataset.view) }, { gesture });
  describe(view);
}

/**
 * @param {CellView} view
 * @param {SVGElement} box
 * @param {KeyboardEvent} event
 * @returns {Record<string, (() => void) | false>}
 */
function commands(view, box, { shiftKey }) {
  const [holds, tool, stride] = [view.selected >= 0, toolOf(view), shiftKey ? 5 : 1];
  const editable = holds && tool !== 'none';
  const use = (/** @type {string} */ name) => editable && (() => pointTools[name]?.(view, view.selected));
  return {
    n: () => visit(view, 1),
    p: () => visit(view, -1),
    arrowup: holds && (() => lift(view, box, stride)),
    arrowdown: holds && (() => lift(view, box, -stride)),
    enter: use(tool),
    o: offers(view.cell, 'outliers') && use('outlier'),
    f: view.cell.type === 'svm' && use('flip'),
    delete: use('erase'),
    backspace: use('erase'),
    escape: holds && (() => {
      select(view, -1);
      showTip();
    }),
  };
}

export function watchBoxKeys() {
  document.addEventListener('keydown', (event) => {
    const [view, plot] = [viewAt(event), within(event, 'button, a, [data-set]') ? null : within(event, '.plot')];
    const box = plot?.querySelector('[data-turn]');
    if (!view || !(box instanceof SVGElement) || event.ctrlKey || event.metaKey || event.altKey) return;
    const command = commands(view, box, event)[event.key.toLowerCase()];
    if (!command) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!view.focusPane(plot) || event.key !== 'Enter') command();
  });
}
