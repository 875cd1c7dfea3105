// Words beside their figure: where they stand, and when a question offers the answer that it held back.
/** @import {Cell} from '../types.js' */
/** @import {State} from '../core/document.js' */
/** @import {CellView} from './cell_view.js' */
import { hasLeftStart, hasSeveralSteps } from '../core/steps.js';
import { views } from '../page/views.js';
import { notebook, sameState, stateOf } from '../core/document.js';
import { hasFigure, slides } from '../core/slides.js';
import { toast } from '../page/page.js';

/** Milliseconds after which an answer is offered to a reader who has tried nothing. */
const patience = 15000;

/** @param {Cell[]} slide */
export const slotsOf = (slide) => slide.flatMap(({ id }) => views.get(id)?.slot ?? []);

/** On a phone the words lie over a gap under the figure, inside its card, so that it can stick above them. */
function measureGaps() {
  for (const words of slides().filter((slide) => slide.length > 1).map(slotsOf)) {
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

/** @type {WeakMap<HTMLElement, {figure?: State, timer?: number}>} Each question's figure as it was first seen. */
const waiting = new WeakMap();

/**
 * A try counts whether it came after the guess or before it.
 * @param {Cell} question
 * @param {HTMLElement} slot
 */
function offerAnswer(question, slot) {
  if (!question.try_first || question.revealed) {
    clearTimeout(waiting.get(slot)?.timer);
    waiting.delete(slot);
    slot.classList.remove('tried');
    return;
  }
  const next = notebook.cells.slice(notebook.cells.indexOf(question)).find(hasFigure);
  const wait = waiting.get(slot) ?? { figure: next && stateOf(next) };
  waiting.set(slot, wait);
  if (question.guess) wait.timer ??= window.setTimeout(() => slot.classList.add('tried'), patience);
  const changed = next && wait.figure && !sameState(wait.figure, stateOf(next));
  if (!next || changed || hasLeftStart(notebook, next)) slot.classList.add('tried');
}

/** Keeps the slots' classes in step with the notebook. */
export function showSlides() {
  for (const slide of slides()) {
    slide.forEach((cell, i) => {
      const slot = views.get(cell.id)?.slot;
      if (!slot) return;
      slot.classList.toggle('beside', i < slide.length - 1);
      slot.classList.toggle('with-words', (i > 0 && i === slide.length - 1) || hasSeveralSteps(cell));
      slot.classList.toggle('wide', (slide.length > 1 || hasSeveralSteps(cell)) && !!slide.at(-1)?.tab);
      resizes[slide.length > 1 ? 'observe' : 'unobserve'](slot);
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
  view.whenSettled = () => view.show('.answer');
  view.set({ 'cell.revealed': true }, { quiet: true });
}
