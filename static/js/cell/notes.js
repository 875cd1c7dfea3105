// Adding a note to a figure, and tying it to a point or a place by a click.
/** @import {CellView} from './cell_view.js' */
import { Frame } from '../figure/frame.js';
import { aimAt } from '../page/aim.js';
import { toast, within } from '../page/page.js';
import { fitAt, viewAt } from '../page/views.js';

/** In pixels: how near a click must be to take a point. */
const reach = 16;

/** @type {AbortController | undefined} Ends the wait for a click. */
let picking;

/**
 * Names the fit whose plot a note is in, unless all fits share that plot and its points.
 * @param {CellView} view
 * @param {HTMLElement | null} plot
 */
function fitOf({ cell }, plot) {
  const inFocus = cell.fits?.[(cell.focus ?? 1) - 1];
  return (fitAt(cell, plot) ?? (cell.fits?.some(({ data }) => data) ? inFocus : undefined))?.style;
}

/**
 * A new note is tied to the point that is chosen, or else waits for a click.
 * @param {CellView} view
 */
export function addNote(view) {
  const [frame, path] = [Frame.in(view.plot), `cell.notes.${view.cell.notes?.length ?? 0}`];
  if (!frame) return toast('Notes are drawn on a flat figure. Leave the 3D view first.');
  const { selected } = view;
  const tie = selected >= 0 ? { point: selected + 1 } : frame.tidy(frame.middle);
  view.whenSettled = () => {
    const field = /** @type {HTMLInputElement | null} */ (view.slot.querySelector(`[data-bind="${path}.text"]`));
    field?.focus();
    field?.select();
    // The figure is under the editor, and must be in sight for the click.
    if (selected < 0) field?.scrollIntoView({ block: 'start' });
  };
  view.set({ [path]: { text: 'Note', ...tie, arrow: true, fit: fitOf(view, view.plot) } });
  if (selected < 0) awaitClick(view, path);
}

/**
 * @param {CellView} view
 * @param {HTMLElement} button
 */
export function tieNote(view, button) {
  const path = aimAt(view, button, `cell.notes.${button.dataset.note}`);
  if (!path) return;
  view.plot?.scrollIntoView({ block: 'nearest' });
  awaitClick(view, path);
}

/**
 * The next press on the figure ties the note, and adds no point. A press elsewhere, or Escape, leaves it as it is.
 * @param {CellView} view
 * @param {string} path
 */
function awaitClick(view, path) {
  picking?.abort();
  picking = new AbortController();
  const options = { capture: true, signal: picking.signal };
  view.slot.classList.add('picking-place');
  picking.signal.addEventListener('abort', () => view.slot.classList.remove('picking-place'));
  toast('Click the point or the place that the note is about.');
  addEventListener('keydown', ({ key }) => key === 'Escape' && picking?.abort(), options);
  addEventListener('pointerdown', (event) => {
    picking?.abort();
    const plot = viewAt(event) === view ? within(event, '.plot') : null;
    const [frame, pixel] = [Frame.in(plot), { x: event.clientX, y: event.clientY }];
    if (!frame) return;
    event.stopPropagation();
    const index = frame.nearest(view.paneAt(plot).data.points, pixel, reach);
    const { x = null, y = null } = index < 0 ? frame.tidy(frame.toData(pixel)) : {};
    const tie = { point: index + 1 || null, x, y, fit: fitOf(view, plot) ?? null };
    view.set(Object.fromEntries(Object.entries(tie).map(([name, value]) => [`${path}.${name}`, value])));
  }, options);
}
