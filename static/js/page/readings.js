// Copies a figure's numbers, which come with each of its answers, into its own words and those beside it.
/** @import {Reading, Readings} from '../core/mentions.js' */
import { findAll } from './dom.js';

/** @type {Reading} */
const noReading = { text: '–', tex: '\\text{--}' };

/** @param {Element} element Whether it is in the words of a step that lies behind, whose numbers are that step's. */
export const isPast = (element) => !!element.closest('[data-tense=past]');

/**
 * Returns the slot of the figure that an element's words speak of.
 * @param {Element} element
 */
export function figureOf(element) {
  let slot = element.closest('.slot');
  while (slot?.matches('.beside')) slot = slot.nextElementSibling;
  return /** @type {HTMLElement | null} */ (slot);
}

/** @type {(figure: Element | null) => Readings} */
export const readingsOf = (figure) =>
  JSON.parse(figure?.querySelector('[data-readings]')?.getAttribute('data-readings') ?? '{}');

/**
 * @param {HTMLElement} number
 * @param {Reading} reading
 */
function showInProse(number, { text, dial }) {
  if (number.textContent !== text) number.textContent = text;
  const slider = {
    role: 'slider', tabindex: 0, title: 'Drag it, or use the arrow keys', 'data-dial': '', 'aria-label': dial?.label,
    'aria-valuenow': dial?.value, 'aria-valuemin': dial?.low, 'aria-valuemax': dial?.high,
  };
  for (const [name, value] of Object.entries(slider)) {
    if (dial) number.setAttribute(name, String(value));
    else number.removeAttribute(name);
  }
}

/**
 * Reports whether the formula must be typeset again.
 * @param {HTMLElement} formula
 * @param {Readings} readings
 */
function showInMaths(formula, readings) {
  const mentions = Object.keys(JSON.parse(formula.dataset.numbers ?? '{}'));
  const numbers = JSON.stringify(Object.fromEntries(mentions.map((name) => [name, readings[name] ?? noReading])));
  if (numbers === formula.dataset.numbers) return false;
  formula.dataset.numbers = numbers;
  delete formula.dataset.typeset;
  return true;
}

/**
 * Brings the numbers of an element's slide up to date, and reports whether a formula has changed.
 * @param {Element} element
 */
export function showReadings(element) {
  const figure = figureOf(element);
  if (!figure?.querySelector('[data-readings]')) return false;
  const readings = readingsOf(figure);
  let changed = false;
  /** @type {Element | null} */
  let slot = figure;
  for (; slot === figure || slot?.matches('.beside'); slot = slot.previousElementSibling) {
    for (const number of findAll(slot, '[data-mention]:not([data-tex] *)')) {
      if (!isPast(number)) showInProse(number, readings[number.dataset.mention ?? ''] ?? noReading);
    }
    for (const formula of findAll(slot, '[data-numbers]')) {
      if (!isPast(formula)) changed = showInMaths(formula, readings) || changed;
    }
  }
  return changed;
}
