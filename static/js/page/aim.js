// Finds what a control means, given that the notebook may have moved on since the control was drawn.
/** @import {CellView} from '../cell/cell_view.js' */
/** @import {Changes} from '../core/lists.js' */
import { viewAt } from './views.js';
import { rebase, relocate } from '../core/lists.js';
import { toast, within } from './page.js';

/** @type {WeakMap<Element, object>} A control in use is not redrawn, so it stands for the state at its first use. */
const held = new WeakMap();

/** @type {{control: Element, state: object} | null} What the control under the pointer stood for when pressed. */
let pressed = null;

/**
 * @param {CellView} view
 * @param {Element} control
 */
export function hold(view, control) {
  if (!held.has(control)) held.set(control, view.drawnFor(control));
}

/**
 * @param {CellView} view
 * @param {HTMLElement} control
 */
export function release(view, control) {
  const [state, path] = [held.get(control), control.dataset.bind];
  held.delete(control);
  if (state && path && relocate(state, path, view) !== path) view.redraw();
}

/**
 * Tells the reader that a control did nothing, and puts it back as it should be.
 * @param {CellView} view
 */
export function missed(view) {
  toast('The list had just changed, so nothing was done.');
  view.redraw();
  return null;
}

/**
 * Returns a control's changes with the paths as they are now, or null if what it was drawn for has gone.
 * @param {CellView} view
 * @param {Element} control
 * @param {Changes} changes
 */
export function aim(view, control, changes) {
  const aimed = rebase(held.get(control) ?? view.drawnFor(control), changes, view);
  // An answer that lands between the press and the click can put another item under the pointer.
  const meant = pressed?.control === control && !held.has(control) ? rebase(pressed.state, changes, view) : aimed;
  return aimed && meant && String(Object.keys(aimed)) === String(Object.keys(meant)) ? aimed : missed(view);
}

/**
 * Returns the present path of what a control was drawn for, or null if that has gone.
 * @param {CellView} view
 * @param {Element} control
 * @param {string} path
 */
export function aimAt(view, control, path) {
  const aimed = aim(view, control, { [path]: true });
  return aimed && Object.keys(aimed)[0];
}

export function watchAim() {
  document.addEventListener('pointerdown', (event) => {
    const [view, control] = [viewAt(event), within(event, 'button, select, [type=checkbox], [data-set]')];
    pressed = view && control ? { control, state: view.drawnFor(control) } : null;
  }, true);
  document.addEventListener('keydown', () => (pressed = null), true);
}
