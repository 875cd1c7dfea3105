// Live numbers in words: putting one into a text, and changing a setting by its number there.
/** @import {Cell} from '../types.js' */
/** @import {CellView} from './cell_view.js' */
import { valueAt } from '../core/document.js';
import { mentionsIn, spelled, stepped } from '../core/mentions.js';
import { slides } from '../core/slides.js';
import { within } from '../page/page.js';
import { figureOf, readingsOf } from '../page/readings.js';
import { views } from '../page/views.js';

/** How many pixels of a drag make a step. */
const stepLength = { fine: 6, whole: 16 };

/**
 * Returns what the server must know of a cell's slide: a figure, what its words mention; and words, their figure.
 * @param {Cell} cell
 * @param {boolean} editing
 */
export function slideFor(cell, editing) {
  const slide = slides().find((cells) => cells.length > 1 && cells.includes(cell));
  const figure = slide?.at(-1);
  if (!slide || !figure) return {};
  if (figure === cell) return { mentions: mentionsIn(slide.slice(0, -1)) };
  return { outline: { type: figure.type, fits: editing ? figure.fits?.map(({ model }) => ({ model })) : undefined } };
}

/**
 * Puts the number that a menu has chosen at the caret of the field before it.
 * @param {CellView} _view
 * @param {HTMLElement} control
 */
export function insertNumber(_view, control) {
  const [menu, fields] = [/** @type {HTMLSelectElement} */ (control), 'textarea, input[type=text]'];
  const before = menu.previousElementSibling;
  const field = /** @type {HTMLTextAreaElement} */ (before?.matches(fields) ? before : before?.querySelector(fields));
  if (!menu.value) return;
  const { selectionStart: start, selectionEnd: end } = field;
  field.setRangeText(spelled(menu.value, field.value.slice(0, start)), start, end, 'end');
  menu.value = '';
  field.focus();
  for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, { bubbles: true }));
}

/**
 * Returns the setting that an event is about. The keys reach a formula, and so its first setting.
 * @param {Event} event
 */
function settingAt(event) {
  const formula = event.type === 'keydown' ? within(event, '[data-numbers]') : null;
  const number = within(event, '[data-dial]') ?? formula?.querySelector('[data-dial]');
  const figure = number && figureOf(number);
  // A phone that shows the teacher's picture has other settings of its own.
  const view = figure?.matches('.look-only') ? undefined : views.get(figure?.dataset.id ?? '');
  const dial = view && readingsOf(view.slot)[number?.getAttribute('data-mention') ?? '']?.dial;
  return view && dial && { view, dial, value: valueAt(view, dial.path) ?? dial.value };
}

/** @param {PointerEvent} down */
function drag(down) {
  const setting = down.button === 0 && settingAt(down);
  const slot = within(down, '.slot');
  if (!setting || !slot) return;
  const { view, dial, value } = setting;
  const letGo = new AbortController();
  const { signal } = letGo;
  const length = dial.whole && !dial.log ? stepLength.whole : stepLength.fine;
  slot.setPointerCapture(down.pointerId); // a formula's own parts are replaced as it changes
  slot.addEventListener('pointermove', ({ clientX }) => {
    const steps = Math.trunc((clientX - down.clientX) / length);
    if (steps && !view.live) view.setLive(true);
    if (view.live) view.set({ [dial.path]: stepped(dial, value, steps) }, { gesture: letGo });
  }, { signal });
  slot.addEventListener('lostpointercapture', () => {
    letGo.abort();
    view.setLive(false);
  }, { signal });
}

/** @param {KeyboardEvent} event */
function step(event) {
  const steps = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 }[event.key];
  const setting = steps && !event.altKey && !event.metaKey && settingAt(event);
  if (!setting) return;
  event.preventDefault();
  event.stopPropagation(); // on a slide, the arrows would also turn it
  const { view, dial, value } = setting;
  view.set({ [dial.path]: stepped(dial, value, event.shiftKey ? 10 * steps : steps) });
}

export function watchLiveNumbers() {
  document.addEventListener('pointerdown', drag);
  addEventListener('keydown', step, true);
}
