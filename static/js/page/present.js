// Presenting: one cell at a time, full screen, stepped with a clicker.
import { subscribe } from '../notebook/document.js';
import { scenes, slotsOf } from '../notebook/scenes.js';
import { clamp } from '../figure/frame.js';
import { byId, isTextField, within } from './page.js';

const page = document.documentElement;
let slide = 0;

const presenting = () => page.classList.contains('presenting');

function showSlide() {
  const slides = scenes();
  slide = clamp(slide, 0, Math.max(0, slides.length - 1));
  slides.forEach((scene, i) => slotsOf(scene).forEach((slot) => slot.classList.toggle('current', i === slide)));
  page.classList.toggle('first-slide', slide === 0 && slides[0]?.at(-1)?.type === 'text');
  byId('slide-number').textContent = `${slide + 1} of ${slides.length}`;
}

/** @param {number} step */
export function turn(step) {
  slide += step;
  showSlide();
  scrollTo(0, 0);
}

/**
 * Scrolls a slide that does not fit, so that a clicker reaches all of it. Returns false at its end.
 * @param {number} step
 */
function scrollOn(step) {
  const slack = 40; // no press is spent on a margin
  const area = [...document.querySelectorAll('.current .panel'), page].find(({ scrollTop, scrollHeight, clientHeight }) =>
    (step > 0 ? scrollHeight - clientHeight - scrollTop : scrollTop) > slack);
  area?.scrollBy(0, step * 0.8 * area.clientHeight);
  return !!area;
}

export function togglePresenting() {
  if (presenting()) {
    page.classList.remove('presenting');
    if (document.fullscreenElement) document.exitFullscreen();
    slotsOf(scenes()[slide] ?? []).at(-1)?.scrollIntoView({ block: 'nearest' });
    return;
  }
  // Start at the first cell that is mostly in sight.
  slide = scenes().findIndex((scene) => {
    const box = slotsOf(scene).at(-1)?.getBoundingClientRect();
    return box && box.top + box.height / 2 > 0;
  });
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
  const step = clicker ?? (usesArrows ? undefined : arrow) ?? (event.key === ' ' && !within(event, 'button, summary, input, textarea, select') ? 1 : 0);
  if (event.key === 'Escape') togglePresenting();
  if (!step) return;
  event.preventDefault();
  if (arrow || !scrollOn(step)) turn(step);
}

export function watchPresenting() {
  addEventListener('keydown', pressed);
  document.addEventListener('fullscreenchange', () => !document.fullscreenElement && presenting() && togglePresenting());
  subscribe(() => presenting() && showSlide());
}
