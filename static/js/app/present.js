// Presenting: one cell, or one figure with its words, at a time. Full screen, and stepped with a clicker.
import { goToStep, saveStarts } from '../cell/steps.js';
import { atStep, hasSeveralSteps, isPlayed, stepOf } from '../core/steps.js';
import { views } from '../page/views.js';
import { stopPlaying } from '../cell/player.js';
import { clamp } from '../figure/frame.js';
import { holdInPlace } from '../keeping/scroll.js';
import { commit, notebook, subscribe } from '../core/document.js';
import { slides } from '../core/slides.js';
import { slotsOf } from '../cell/slides.js';
import { byId, isTextField, within } from '../page/page.js';
import { fitSlide, forgetFit } from './slide_fit.js';

const page = document.documentElement;
let slide = 0;
/** @type {number | null} Where the page was scrolled on leaving. Until that changes, presenting resumes. */
let leftAt = null;
/** @type {import('../types.js').Notebook | null} The notebook on leaving. Until it changes, so does the step. */
let leftWith = null;
/** Whether the presenter has asked for every control of this slide. */
let allControls = false;

const presenting = () => page.classList.contains('presenting');

const figureOnSlide = () => views.get(slides()[slide]?.at(-1)?.id ?? '');

/** On a slide a click points, until a tool has been chosen there. */
function showControls() {
  for (const view of views.values()) {
    const kind = !presenting() ? '' : allControls && view === figureOnSlide() ? 'full' : 'calm';
    if (kind === view.screen.slide || !view.cell.data) continue;
    view.screen = { ...view.screen, slide: kind, tool: kind && 'point', staging: false };
    view.refresh();
  }
  const button = byId('presenter').querySelector('[data-action=all-controls]');
  button?.setAttribute('aria-pressed', String(allControls));
  button?.toggleAttribute('hidden', !figureOnSlide()?.cell.data);
}

export function toggleControls() {
  allControls = !allControls;
  showControls();
}

function showSlide() {
  const all = slides();
  slide = clamp(slide, 0, Math.max(0, all.length - 1));
  all.forEach((cells, i) => slotsOf(cells).forEach((slot) => slot.classList.toggle('current', i === slide)));
  page.classList.toggle('first-slide', slide === 0 && all[0]?.at(-1)?.type === 'text');
  // Words beside a figure leave no room for the title above them, so it heads those that have no heading.
  const first = slotsOf(all[0] ?? [])[0];
  for (const slot of byId('cells').querySelectorAll('[data-heading]')) slot.removeAttribute('data-heading');
  if (first && notebook.title && !all[0].some((cell) => cell.title)) first.dataset.heading = notebook.title;
  byId('slide-number').textContent = `${slide + 1} of ${all.length}`;
  showControls();
}

/** @param {number} step */
function turn(step) {
  stopPlaying();
  slide += step;
  allControls = false;
  showSlide();
  // A slide is entered at its first step, or from behind at its last.
  const { cell } = figureOnSlide() ?? {};
  const entry = step < 0 ? cell?.steps?.length ?? 0 : 1;
  const resumes = !step && notebook === leftWith;
  if (cell && hasSeveralSteps(cell) && stepOf(cell) !== entry && !resumes) commit(atStep(notebook, cell.id, entry));
  fitSlide();
  scrollTo(0, 0);
}

/**
 * Scrolls a slide that does not fit, so that a clicker reaches all of it. Returns false at its end.
 * @param {number} step
 */
function scrollOn(step) {
  const slack = 8; // no press is spent on a margin
  const areas = [page, ...document.querySelectorAll('.current :is(.scroller, .typed)')];
  const area = areas.find(({ scrollTop, scrollHeight, clientHeight }) =>
    (step > 0 ? scrollHeight - clientHeight - scrollTop : scrollTop) > slack);
  const before = area?.scrollTop;
  area?.scrollBy({ top: step * 0.8 * area.clientHeight, behavior: 'instant' });
  return area?.scrollTop !== before;
}

/** @param {number} step */
export function advance(step) {
  const view = figureOnSlide();
  const next = view ? stepOf(view.cell) + step : 0;
  if (view?.cell.steps?.[next - 1]) {
    stopPlaying();
    goToStep(view, next);
  } else if (!scrollOn(step) && slides()[slide + step]) {
    turn(step);
  }
}

async function leave() {
  stopPlaying();
  page.classList.remove('presenting');
  leftWith = notebook;
  showControls();
  forgetFit();
  const [slot] = slotsOf(slides()[slide] ?? []);
  const underBar = () => (document.querySelector('.bar')?.clientHeight ?? 0) + 12;
  if (slot) scrollBy(0, slot.getBoundingClientRect().top - underBar());
  leftAt = null;
  if (document.fullscreenElement) await document.exitFullscreen().catch(() => {});
  // The window and every figure are about to change their size.
  if (slot && !presenting()) await holdInPlace(slot, underBar());
  leftAt ??= scrollY;
}

export function togglePresenting() {
  if (presenting()) return void leave();
  if (leftAt !== scrollY) {
    leftWith = null;
    // Start at the first slide that is mostly in sight.
    slide = slides().findIndex((cells) => {
      const box = slotsOf(cells).at(-1)?.getBoundingClientRect();
      return box && box.top + box.height / 2 > 0;
    });
  }
  page.classList.add('presenting');
  page.requestFullscreen?.().catch(() => {}); // without it, the window will do
  turn(0);
  saveStarts();
}

function reset() {
  const view = figureOnSlide();
  if (view && isPlayed(notebook, view.cell)) goToStep(view, stepOf(view.cell));
}

/** @param {KeyboardEvent} event */
function pressed(event) {
  if (!presenting() || event.defaultPrevented || document.querySelector('dialog[open]')) return;
  const clicker = { PageDown: 1, PageUp: -1 }[event.key];
  const arrow = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  const usesArrows = isTextField(event.target) || within(event, 'input:focus-visible, select');
  const space = event.key === ' ' && !within(event, 'button, summary, input, textarea, select');
  const step = clicker ?? (usesArrows ? undefined : arrow) ?? Number(space);
  if (event.key === 'Escape') leave();
  const plain = !event.ctrlKey && !event.metaKey && !event.altKey
    && !isTextField(event.target) && !within(event, 'select');
  if (plain && event.key.toLowerCase() === 'c') toggleControls();
  if (plain && event.key.toLowerCase() === 'r') reset();
  if (!step) return;
  event.preventDefault();
  advance(step);
}

export function watchPresenting() {
  const refit = (/** @type {boolean} */ afresh) => presenting() && fitSlide(afresh);
  addEventListener('keydown', pressed);
  addEventListener('resize', () => refit(true));
  document.fonts.addEventListener('loadingdone', () => refit(true));
  document.addEventListener('fullscreenchange', () => !document.fullscreenElement && presenting() && leave());
  const drawing = (/** @type {MutationRecord} */ { target }) => (target.parentElement ?? page).closest('.plot, svg');
  const watched = { subtree: true, childList: true, characterData: true, attributeFilter: ['open', 'data-panel'] };
  new MutationObserver((changes) => presenting() && !changes.every(drawing) && fitSlide())
    .observe(byId('cells'), watched);
  subscribe(() => presenting() && showSlide());
}
