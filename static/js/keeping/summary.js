// What lists say about a stored notebook, so that they need not read it.
/** @import {Content, Summary} from './storage.js' */

/**
 * @typedef {object} Outline
 * @property {boolean} worked Whether more was done than opening a tab.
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
  const names = Object.values(data).map((points) => points.name);
  const opening = [...cells.map((cell) => cell.title || cell.text), ...names].find(Boolean) ?? '';
  return {
    worked: past.length > 0,
    lesson,
    cells: cells.length,
    points: Object.values(data).reduce((sum, { points }) => sum + points.length, 0),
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
 * Says whether a notebook began as a copy of a lesson. Without an origin, only its own field can tell.
 * @param {Summary} summary
 * @param {string} address
 */
export const isCopyOf = ({ origin, outline }, address) =>
  origin?.address ? origin.address === address : !!outline?.lesson && `lessons/${outline.lesson}` === address;
