// Live numbers as a text spells them, and how a setting among them is dragged. See models/notebook/mentions.go.
/** @import {Cell} from '../types.js' */

/**
 * @typedef {{label: string, path: string, value: number, low: number, high: number, log: boolean, whole: boolean}} Dial
 * @typedef {{text: string, tex: string, dial?: Dial}} Reading
 * @typedef {Record<string, Reading | undefined>} Readings By mention, such as "rmse:2".
 */

const mention = String.raw` *([a-z][a-z0-9_\\]{0,39}(?: *: *[1-9][0-9]?)?) *`;
const inProse = new RegExp(String.raw`\{\{${mention}\}\}`, 'g');
const inMaths = new RegExp(String.raw`\\live *\{${mention}\}`, 'g');

/** @param {string} typed */
const tidy = (typed) => typed.replaceAll(' ', '').replaceAll('\\_', '_');

/**
 * Lists what some texts and questions may name as measures.
 * @param {Pick<Cell, 'text' | 'answer' | 'choices'>[]} cells
 */
export function mentionsIn(cells) {
  const words = cells.flatMap(({ text, answer, choices }) => [text, answer, ...(choices ?? [])]).join('\n');
  return [...new Set([...words.matchAll(inProse), ...words.matchAll(inMaths)].map(([, typed]) => tidy(typed)))].sort();
}

/**
 * Writes a formula's numbers into it. Each gets the class "live-N", where N is its place among the readings.
 * @param {string} tex
 * @param {Readings} readings
 */
export const withNumbers = (tex, readings) => tex.replace(inMaths, (whole, typed) => {
  const place = Object.keys(readings).indexOf(tidy(typed));
  return place < 0 ? whole : `{\\htmlClass{live-${place}}{${readings[tidy(typed)]?.tex}}}`;
});

/**
 * Spells a mention for the place after some text, which may have opened a formula.
 * @param {string} name
 * @param {string} before
 */
export function spelled(name, before) {
  const paragraph = before.slice(before.lastIndexOf('\n\n') + 1).replace(/\\[\\$]|`[^`]*`/g, '');
  const count = (/** @type {RegExp} */ sign) => paragraph.match(sign)?.length ?? 0;
  const open = count(/\$\$?/g) % 2 === 1 || count(/\\[([]|\\begin\{/g) > count(/\\[)\]]|\\end\{/g);
  return open ? `\\live{${name}}` : `{{${name}}}`;
}

/**
 * Returns a setting some steps on: a tenth of a decade each, one for a whole number, or a fiftieth of its range.
 * @param {Dial} dial
 * @param {number} from
 * @param {number} steps
 */
export function stepped({ low, high, log, whole }, from, steps) {
  if (!steps) return from;
  let value = from + steps;
  if (log) {
    value = Number((10 ** ((Math.round(10 * Math.log10(from || low)) + steps) / 10)).toPrecision(2));
    if (whole) value = steps > 0 ? Math.max(Math.round(value), from + 1) : Math.min(Math.round(value), from - 1);
  } else if (!whole) {
    const step = Number(((high - low) / 50).toPrecision(1));
    value = Number(((Math.round(from / step) + steps) * step).toPrecision(10));
  }
  // A value that was typed beyond the slider's ends is not pulled the wrong way.
  return Math.min(Math.max(value, Math.min(low, from)), Math.max(high, from));
}
