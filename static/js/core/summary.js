// What lists say about a stored notebook, so that they need not read it.
/** @import {Standing} from './spares.js' */
/** @import {Content, Summary} from './stored.js' */
import { savedKeys } from './document.js';

/**
 * @typedef {object} Outline
 * @property {boolean} worked Whether more was done than opening a tab.
 * @property {number} [edits] How many of them are stored.
 * @property {string} [lesson]
 * @property {number} cells
 * @property {number} points
 * @property {string} opening The first words.
 * @property {number} questions
 * @property {number} answered
 * @property {string[]} tasks Their names, as taskName gives them.
 */

const openingLength = 70;

/**
 * @param {string} cell
 * @param {number} index
 */
export const taskName = (cell, index) => `${cell}.${index}`;

/**
 * @param {Content} content
 * @returns {Outline}
 */
export function outlineOf({ notebook: { lesson, cells, data }, past }) {
  const questions = cells.filter((cell) => cell.type === 'question');
  const saved = cells.flatMap(savedKeys);
  const names = Object.values(data).map((points) => points.name);
  const opening = [...cells.map((cell) => cell.title || cell.text), ...names].find(Boolean) ?? '';
  return {
    worked: past.length > 0 || questions.some((cell) => cell.guess),
    edits: past.length,
    lesson,
    cells: cells.length,
    points: Object.entries(data).reduce((sum, [key, { points }]) => sum + (saved.includes(key) ? 0 : points.length), 0),
    opening: [...opening].slice(0, openingLength).join(''),
    questions: questions.length,
    answered: questions.filter((cell) => cell.guess).length,
    tasks: cells.flatMap((cell) => (cell.tasks ?? []).map((_, i) => taskName(cell.id, i))),
  };
}

/**
 * Counts questions and tasks. A task that was once solved stays done, though the reader has played on.
 * @param {Summary} summary
 */
export function progressOf({ outline, solved = [] }) {
  const { questions = 0, answered = 0, tasks = [] } = outline ?? {};
  return { done: answered + tasks.filter((task) => solved.includes(task)).length, total: questions + tasks.length };
}

/**
 * Orders copies by the work in them: by what is done, then by their edits, and then as they were.
 * @param {Summary[]} summaries
 */
export const byWork = (summaries) => summaries.filter(({ outline }) => outline?.worked).sort((a, b) =>
  progressOf(b).done - progressOf(a).done || (b.outline?.edits ?? 0) - (a.outline?.edits ?? 0));

/**
 * Says whether a notebook began as a copy of a lesson. Without an origin, only its own field can tell.
 * @param {Summary} summary
 * @param {string} address
 */
export const isCopyOf = ({ origin, outline }, address) =>
  origin?.address ? origin.address === address : !!outline?.lesson && `lessons/${outline.lesson}` === address;

/**
 * @param {number} count
 * @param {string} thing
 */
export const counted = (count, thing) => `${count.toLocaleString('en')} ${thing}${count === 1 ? '' : 's'}`;

/** @type {Partial<Record<Standing, string>>} */
const spareNotes = {
  foreign: 'no spare on this server',
  refused: 'no up-to-date spare: the server could not keep it',
  unreached: 'no up-to-date spare: the server cannot be reached',
  overtaken: 'its spare is of a newer version, which is in this list too',
};

/** @param {Summary} summary */
function whereFrom({ origin, outline, title }) {
  if (!origin?.address && !origin?.title) return outline?.lesson ? 'Copy of a lesson' : '';
  const name = origin.title && origin.title !== title ? ` “${origin.title}”` : '';
  if (!origin.address) return `From the file${name}`;
  if (origin.address.startsWith('#')) return `From a link${name && ` to${name}`}`;
  return `${origin.address.startsWith('lessons/') ? 'Copy of the lesson' : `From ${origin.address}`}${name}`;
}

/**
 * Says what tells a notebook from others of its title.
 * @param {Summary} summary
 * @param {Summary[]} all
 * @param {boolean} isOpen
 * @param {Standing} standing Its spare's.
 */
export function describe(summary, all, isOpen, standing) {
  const { title, updated, outline } = summary;
  const { done, total } = progressOf(summary);
  const namesakes = all.filter((other) => other.title === title && other !== summary);
  const sameMinute = namesakes.some((other) => Math.abs(other.updated - updated) < 60_000);
  const opensOtherwise = namesakes.some((other) => other.outline?.opening !== outline?.opening);
  return [
    new Date(updated).toLocaleString([], { dateStyle: 'medium', timeStyle: sameMinute ? 'medium' : 'short' }),
    isOpen && 'open now',
    whereFrom(summary),
    total > 0 && `${done} of ${total} done`,
    outline && `${counted(outline.cells, 'cell')}, ${counted(outline.points, 'point')}`,
    opensOtherwise && outline?.opening && `“${outline.opening}…”`,
    spareNotes[standing],
  ].filter(Boolean).join(' · ');
}
