// Typesets TeX. A macro that a notebook defines holds from there on, in what its author wrote (data-written).
/** @import {Drawn, Macros} from '../core/tex.js' */
/** @import {Readings} from '../core/mentions.js' */
import { firstMacros, layOut, newBudget } from '../core/tex.js';
import { withNumbers } from '../core/mentions.js';
import { findAll } from './dom.js';
import { showReadings } from './readings.js';

/**
 * KaTeX sizes arrows such as \vec's with a style attribute, which the page's policy forbids. This renames those.
 * @param {Drawn} node
 */
function renameStyles({ attributes, children }) {
  if (attributes?.style) {
    attributes['data-style'] = attributes.style;
    delete attributes.style;
  }
  children?.forEach(renameStyles);
}

/**
 * Marks a formula's live numbers as those in prose are marked. One with a setting takes the arrow keys.
 * @param {HTMLElement} formula
 * @param {Readings} readings
 */
function markNumbers(formula, readings) {
  Object.entries(readings).forEach(([mention, reading], place) => {
    for (const number of findAll(formula, `.live-${place}`)) {
      Object.assign(number.dataset, { measure: mention.split(':')[0], mention }, reading?.dial && { dial: '' });
      if (reading?.dial) formula.tabIndex = 0;
    }
  });
}

/**
 * Returns the macros that hold after the formula.
 * @param {HTMLElement} formula
 * @param {Macros} before
 * @param {{spare: number}} budget
 */
function draw(formula, before, budget) {
  const [source, displayMode] = [formula.dataset.tex ?? '', formula.classList.contains('display')];
  formula.dataset.typeset = '';
  formula.removeAttribute('title');
  try {
    const readings = JSON.parse(formula.dataset.numbers ?? '{}');
    const { tree, macros } = layOut(withNumbers(source, readings), { displayMode, macros: before, budget });
    renameStyles(tree);
    const drawn = tree.toNode();
    for (const part of findAll(drawn, '[data-style]')) part.style.cssText = part.dataset.style ?? '';
    drawn.classList.toggle('numbered', drawn.querySelector('.katex-tag') !== null);
    formula.replaceChildren(drawn);
    markNumbers(formula, readings);
    formula.classList.remove('tex-error');
    formula.hidden = macros !== before && !drawn.querySelector('.katex-html')?.textContent;
    return macros;
  } catch (error) {
    Object.assign(formula, { textContent: source, hidden: false, title: error instanceof Error ? error.message : '' });
    formula.classList.add('tex-error');
    return before;
  }
}

/** @type {WeakMap<Element, {before: Macros, after: Macros}>} The macros that each formula was drawn with, and left. */
const drawnWith = new WeakMap();

/** Draws each formula of the notebook that is new, or whose macros have changed. */
export function typesetWritten() {
  let [macros, budget, cell] = [firstMacros, newBudget(), /** @type {Element | null} */ (null)];
  for (const formula of findAll(document, '[data-written]')) {
    let known = drawnWith.get(formula);
    if (known?.before !== macros || !('typeset' in formula.dataset)) {
      if (!cell?.contains(formula)) [budget, cell] = [newBudget(), formula.closest('.slot')];
      drawnWith.set(formula, known = { before: macros, after: draw(formula, macros, budget) });
    }
    macros = known.after;
  }
}

/**
 * Returns, as Markdown, the definitions that a cell's formulas may need from earlier cells.
 * @param {Element} slot
 */
export function definitionsFor(slot) {
  const [written, first] = [findAll(document, '[data-written]'), slot.querySelector('[data-written]')];
  const earlier = written.slice(0, Math.max(0, written.findIndex((formula) => formula === first)));
  return earlier.flatMap(({ hidden, dataset }) => (hidden ? `$$${dataset.tex}$$\n` : [])).join('');
}

/** @param {Element} area */
export function typeset(area) {
  // What follows a drag seldom gains or loses a written formula, and is patched too often to look through the page.
  const whole = !area.matches('[data-live]');
  const renumbered = (whole || area.matches('[data-readings]') || area.querySelector('[data-mention]'))
    && showReadings(area);
  if (whole || renumbered || area.querySelector('[data-written]:not([data-typeset])')) typesetWritten();
  for (const formula of findAll(area, '[data-tex]:not([data-typeset])')) draw(formula, firstMacros, newBudget());
}
