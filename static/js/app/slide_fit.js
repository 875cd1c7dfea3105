// Makes a slide fit the screen. It gives up, in turn, large words, its figures' captions, and a little of everything.
// What is still too tall scrolls as one page. static/css/5-present.css reads what is set here.
import { views } from '../page/views.js';

const page = document.documentElement;

/** Sizes of the words beside a figure, in rem. */
const wordSizes = [1.35, 1.25, 1.15, 1.05];
/** Shares of the slide's usual size. Below the last, the back of a room could not read it. */
const scales = [1, 0.95, 0.9, 0.85, 0.8, 0.75];
/** A formula is reduced this far to stay on one line, and after wrapping as far as the second. */
const [leastUnwrapped, leastWrapped] = [0.8, 0.55];

/** While the same things are on show, a slide only ever shrinks, so that it does not pulse as numbers change. */
let reached = { showing: '', words: 0, scale: 0, terse: false };

/** @param {string} selector */
const onSlide = (selector) => [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector))];

/** @param {string} selector */
const heightOf = (selector) => onSlide(selector).reduce((sum, part) => sum + part.getBoundingClientRect().height, 0);

const overflows = () => page.scrollHeight > page.clientHeight;

/** @param {HTMLElement} formula */
function resetFormula(formula) {
  formula.style.removeProperty('--reduced');
  formula.classList.remove('wrapped');
}

/** @param {HTMLElement} formula */
function fitFormula(formula) {
  const share = () => formula.clientWidth / formula.scrollWidth;
  resetFormula(formula);
  if (!(share() < 1)) return;
  formula.classList.toggle('wrapped', share() < leastUnwrapped);
  if (share() < 1) formula.style.setProperty('--reduced', String(Math.max(leastWrapped, 0.98 * share())));
}

/** Stacks the left column, whose parts belong to several cells. Returns whether it is taller than the screen allows. */
function layOut() {
  page.style.setProperty('--word-size', `${wordSizes[reached.words]}rem`);
  page.style.setProperty('--slide-scale', String(scales[reached.scale]));
  page.classList.toggle('terse', reached.terse);
  onSlide('.current .tex.display').forEach(fitFormula);
  // Panes share their axes, so one with no slider leaves the same room for it.
  page.style.removeProperty('--pane-controls');
  const controls = onSlide('.current .pane > .settings').map((part) => part.offsetHeight);
  page.style.setProperty('--pane-controls', `${Math.max(0, ...controls)}px`);
  let top = 0;
  const columns = { words: '.current.beside', intro: '.current .intro', margin: '.current .margin' };
  for (const [name, parts] of Object.entries(columns)) {
    top += heightOf(parts);
    page.style.setProperty(`--${name}-end`, `${top}px`);
  }
  const [cell, plot] = ['.current .tab-open', '.current .stage > :is(.plot, .panes)'].map((part) => onSlide(part)[0]);
  if (cell && plot) {
    page.style.setProperty('--plot-top', `${plot.getBoundingClientRect().top - cell.getBoundingClientRect().top}px`);
    page.style.setProperty('--plot-height', `${plot.offsetHeight}px`);
  }
  return top > page.clientHeight - 3 * parseFloat(getComputedStyle(page).fontSize);
}

/**
 * Says how a tab shares the slide with the cell's figure, where it is not simply under it.
 * Up to two figures stand in a column beside it. Of more, the first goes up beside it; over worked equations, all do.
 * @param {HTMLElement} panel
 */
function arrangementOf(panel) {
  const figures = panel.querySelectorAll('figure').length;
  if (!figures || panel.querySelector('.broad')) return '';
  if (panel.querySelector('.worked')) return 'all';
  if (onSlide('.current .panes').length) return '';
  if (figures <= 2) return 'column';
  return panel.querySelector('.wide') ? '' : 'first';
}

/** @param {boolean} [afresh] Whether to try the largest size again. */
export function fitSlide(afresh) {
  const slots = onSlide('.slot.current');
  const shown = slots.flatMap((slot) => views.get(slot.dataset.id ?? '') ?? []);
  const panel = onSlide('.current .panel-body')[0];
  const kinds = '.cell, .tools, .worked, figure, .tall, .pane, .editor, .answer, .try-it, details.more[open]';
  const parts = onSlide(`.current :is(${kinds})`).length;
  const showing = [shown.map(({ id }) => id), panel?.dataset.panel, parts, innerWidth, innerHeight].join();
  if (afresh || showing !== reached.showing) reached = { showing, words: 0, scale: 0, terse: false };
  const arrangement = panel ? arrangementOf(panel) : '';
  slots.at(-1)?.setAttribute('data-abreast', arrangement);
  let columnOverflows = layOut();
  // Nothing may move under a pointer that is dragging. An editor and a phone scroll.
  if (shown.some((view) => view.live || view.screen.editing) || !matchMedia('(min-width: 56rem)').matches) return;
  while (overflows()) {
    if (columnOverflows && reached.words < wordSizes.length - 1) reached.words++;
    else if (!columnOverflows && !reached.terse) reached.terse = true;
    else if (reached.scale < scales.length - 1) reached.scale++;
    else if (!reached.terse) reached.terse = true;
    else break;
    columnOverflows = layOut();
  }
  for (const view of shown) view.measure();
}

export function forgetFit() {
  reached.showing = '';
  onSlide('.tex.display').forEach(resetFormula);
}
