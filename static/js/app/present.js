// Presenting: one cell, or one figure with its words, at a time. Full screen, and stepped with a clicker.
import { stopPlaying } from '../cell/player.js';
import { clamp } from '../figure/frame.js';
import { holdInPlace } from '../keeping/scroll.js';
import { notebook, subscribe } from '../core/document.js';
import { slides } from '../core/slides.js';
import { slotsOf } from '../cell/slides.js';
import { byId, isTextField, within } from '../page/page.js';
import { fitSlide, forgetFit } from './slide_fit.js';

const page = document.documentElement;
let slide = 0;
/** @type {number | null} Where the page was scrolled on leaving. Until that changes, presenting resumes. */
let leftAt = null;

const presenting = () => page.classList.contains('presenting');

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
}

/** @param {number} step */
function turn(step) {
  stopPlaying();
  slide += step;
  showSlide();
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
  const atEnd = !slides()[slide + step];
  if (!scrollOn(step) && !atEnd) turn(step);
}

async function leave() {
  stopPlaying();
  page.classList.remove('presenting');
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
    // Start at the first slide that is mostly in sight.
    slide = slides().findIndex((cells) => {
      const box = slotsOf(cells).at(-1)?.getBoundingClientRect();
      return box && box.top + box.height / 2 > 0;
    });
  }
  page.classList.add('presenting');
  page.requestFullscreen?.().catch(() => {}); // without it, the window will do
  turn(0);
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
