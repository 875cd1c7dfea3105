// Words beside their figure: which cells belong together, and when a question offers the answer that it held back.
/** @import {Cell, State} from '../types.js' */
/** @import {CellView} from '../cell/cell_view.js' */
import { views } from '../cell/cell_view.js';
import { notebook, sameState, stateOf } from './document.js';
import { toast } from '../page/page.js';

/** Milliseconds after which an answer is offered to a reader who has tried nothing. */
const patience = 15000;

/** @param {Cell | undefined} cell */
const hasFigure = (cell) => cell?.data !== undefined && ['regression', 'svm'].includes(cell.type);

/**
 * Groups the cells as Scenes does in models/notebook: each figure with the words beside it, and any other alone.
 * @returns {Cell[][]}
 */
export function scenes() {
  const { cells } = notebook;
  const found = [];
  for (let start = 0; start < cells.length;) {
    let end = start;
    while (cells[end]?.beside && !hasFigure(cells[end])) end++;
    if (!hasFigure(cells[end])) end = start;
    found.push(cells.slice(start, end + 1));
    start = end + 1;
  }
  return found;
}

/** @param {Cell[]} scene */
export const slotsOf = (scene) => scene.flatMap(({ id }) => views.get(id)?.slot ?? []);

/** On a phone the words lie over a gap under the figure, inside its card, so that it can stick above them. */
function measureGaps() {
  for (const words of scenes().filter((scene) => scene.length > 1).map(slotsOf)) {
    const figure = words.pop();
    const foot = figure?.querySelector('.viewbar');
    if (!figure || !foot) continue;
    const height = words.reduce((sum, slot) => sum + slot.getBoundingClientRect().height, 0);
    const picture = foot.getBoundingClientRect().bottom - figure.getBoundingClientRect().top;
    figure.style.setProperty('--words-height', `${height}px`);
    for (const slot of words) slot.style.setProperty('--picture-height', `${picture}px`);
  }
}

const resizes = new ResizeObserver(() => requestAnimationFrame(measureGaps));

/** @type {WeakMap<HTMLElement, {figure?: State, timer: number}>} Each waiting question's figure, as it was at the guess. */
const waiting = new WeakMap();

/**
 * @param {Cell} question
 * @param {HTMLElement} slot
 */
function offerAnswer(question, slot) {
  const wait = waiting.get(slot);
  if (!question.try_first || !question.guess || question.revealed) {
    clearTimeout(wait?.timer);
    waiting.delete(slot);
    slot.classList.remove('tried');
    return;
  }
  const next = notebook.cells.slice(notebook.cells.indexOf(question)).find(hasFigure);
  const figure = next && stateOf(next);
  if (!wait) waiting.set(slot, { figure, timer: window.setTimeout(() => slot.classList.add('tried'), patience) });
  if (!figure || (wait?.figure && !sameState(wait.figure, figure))) slot.classList.add('tried');
}

/** Keeps the slots' classes in step with the notebook. */
export function showScenes() {
  const all = scenes();
  document.querySelector('main:not([data-embed])')?.classList.toggle('one-scene', all.length === 1 && all[0].length > 1);
  for (const scene of all) {
    scene.forEach((cell, i) => {
      const slot = views.get(cell.id)?.slot;
      if (!slot) return;
      slot.classList.toggle('beside', i < scene.length - 1);
      slot.classList.toggle('with-words', i > 0 && i === scene.length - 1);
      resizes[scene.length > 1 ? 'observe' : 'unobserve'](slot);
      offerAnswer(cell, slot);
    });
  }
}

/** @param {CellView} view */
export function toggleBeside(view) {
  view.set({ 'cell.beside': view.cell.beside ? null : true });
  if (view.cell.beside && !view.slot.matches('.beside')) toast('It will stand beside a figure once one follows it.');
}

/** @param {CellView} view */
export function showAnswer(view) {
  view.whenSettled = () => view.focus('.answer');
  view.set({ 'cell.revealed': true });
}
