// Going through a figure's steps, making them, and saving the starts of figures that have none.
/** @import {CellView} from './cell_view.js' */
/** @import {Notebook} from '../types.js' */
import { amendHistory, commit, notebook } from '../core/document.js';
import { notebookInPage } from '../core/format.js';
import { pastLimit } from '../core/limits.js';
import {
  atStarts, atStep, hasLeftStart, saved, standing, stepOf, withNewStep, withStart, withStepsSwapped, withUpdatedStep,
  withoutStep, withoutUnusedInStart,
} from '../core/steps.js';
import { announce, limits, toast } from '../page/page.js';
import { request } from '../page/request.js';

/**
 * @param {CellView} view
 * @param {number} number
 */
export function goToStep(view, number) {
  if (!view.cell.steps?.[number - 1]) return;
  view.glide.through(() => commit(atStep(notebook, view.id, number)));
  view.whenSettled = () => {
    const said = view.slot.querySelectorAll('.step-count, .step-words [data-tense=present]');
    announce([...said].map((part) => part.textContent).join(' ') || 'The figure is as it was saved.');
  };
}

/** @param {Element} control */
const stepAt = (control) => Number(control.closest('[data-step]')?.getAttribute('data-step'));

/**
 * A row's buttons name a step by its place, which means another once the list has changed.
 * @param {CellView} view
 */
const listIsDrawn = ({ cell, shown }) => cell.steps?.length === shown.controls.cell.steps?.length
  && !!cell.steps?.every(({ figure }, i) => figure === shown.controls.cell.steps?.[i].figure);

/**
 * A step must hold the changes that the server is still making.
 * @param {CellView} view
 */
async function editsArrive(view) {
  while (!view.edits.idle && view.slot.isConnected) await new Promise(requestAnimationFrame);
  return view.slot.isConnected;
}

/** @type {Record<string, (view: CellView, control: HTMLElement) => unknown>} */
export const stepActions = {
  'go-to-step': (view, control) => goToStep(view, stepAt(control)),
  'reset-figure': (view) => goToStep(view, stepOf(view.cell)),
  'edit-steps'(view) {
    const staging = !view.screen.staging;
    view.whenSettled = () => (staging ? view.show('[data-action=add-step]') : view.focus('.cell-menu summary'));
    view.set({ 'screen.staging': staging, 'screen.tool': view.screen.tool.replace('lock', '') });
  },
  async 'add-step'(view) {
    if (!(await editsArrive(view)) || (view.cell.steps?.length ?? 0) >= limits.steps) return;
    if (!commit(withNewStep(notebook, view.id))) return;
    view.whenSettled = () => view.show(`.steps-editor [data-step="${stepOf(view.cell)}"] input`);
  },
  async 'update-step'(view) {
    if (!(await editsArrive(view))) return;
    const at = stepOf(view.cell);
    const later = at < (view.cell.steps?.length ?? 0) ? ', and so are those after it' : '';
    if (commit(withUpdatedStep(notebook, view.id, at))) toast(`Step ${at} is updated${later}.`);
  },
  'move-step'(view, control) {
    const [from, by] = [stepAt(control), Number(control.dataset.by)];
    if (!listIsDrawn(view)) return;
    view.whenSettled = () => view.focus(`.steps-editor [data-step="${from + by}"] [data-by="${by}"]`);
    commit(withStepsSwapped(notebook, view.id, from, from + by));
  },
  'delete-step': (view, control) => listIsDrawn(view) && commit(withoutStep(notebook, view.id, stepAt(control))),
  'lock-points'(view) {
    const locked = view.data.points.some((point) => !point.locked) || undefined;
    view.set({ 'data.points': view.data.points.map((point) => ({ ...point, locked })) });
  },
};

/**
 * Gives each figure that has no start its present state as one, for as long as the notebook has room.
 * @param {Notebook} book
 */
export const withStarts = (book) => book.cells.reduce((whole, cell) => {
  // A new figure has no fits until its points have arrived.
  const next = cell.fits ? withStart(whole, cell.id, standing(whole, cell)) : whole;
  return next === whole || pastLimit(next, whole, limits) ? whole : next;
}, book);

/**
 * Saving a start is no step of undo, and Undo does not take it away.
 * @param {Notebook} next The notebook with more starts.
 */
function keepStarts(next) {
  const fresh = next.cells.filter((cell, i) => cell.steps !== notebook.cells[i].steps);
  if (!fresh.length || !commit(next, { quiet: true })) return;
  const starts = fresh.flatMap(({ id, steps = [] }) => steps.map((step) => ({ id, start: saved(next, step) })));
  amendHistory((book) => starts.reduce((whole, { id, start }) =>
    withoutUnusedInStart(withStart(whole, id, start), id), book));
}

/** A copy of a lesson from an earlier release has no starts, and may have been worked through. The lesson has them. */
export async function learnLessonStarts() {
  const { lesson } = notebook;
  if (!lesson || notebook.cells.every(({ data, steps }) => !data || steps?.length)) return;
  const response = await request(`lessons/${lesson}`).catch(() => null);
  const text = response?.ok && notebookInPage(await response.text());
  if (!text || notebook.lesson !== lesson) return;
  const original = atStarts(JSON.parse(text));
  keepStarts(original.cells.reduce((book, cell) => {
    const copy = book.cells.find(({ id, type, data }) => id === cell.id && type === cell.type && data === cell.data);
    const isCopy = copy && copy.tasks?.[0]?.text === cell.tasks?.[0]?.text;
    return isCopy ? withStart(book, cell.id, standing(original, cell)) : book;
  }, notebook));
}

export async function saveStarts() {
  await learnLessonStarts();
  keepStarts(withStarts(notebook));
}

/** Takes every figure back to its start, as one step of undo. */
export async function beginAfresh() {
  await saveStarts();
  if (!notebook.cells.some((cell) => hasLeftStart(notebook, cell)) || !commit(atStarts(notebook))) return;
  toast('The figures are back at their starts. Undo brings back what they were.');
}

/** @param {string} id Makes a figure's present state its start. */
export const startFromHere = (id) => commit(withUpdatedStep(notebook, id, 1));
