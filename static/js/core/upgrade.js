// Brings what an earlier release stored into the present format. The migration itself is the server's.
/** @import {Data, Notebook} from '../types.js' */
/** @import {Content} from './stored.js' */
import { standing, withStart } from './steps.js';
import { reusing } from './changes.js';

/**
 * @typedef {object} Format
 * @property {number} version The present one.
 * @property {(book: Notebook) => Promise<Notebook>} migrate Brings a notebook of another version to it.
 */

/** Steps go one to a request, since together they may pass the limit on its size. */
const stepsAtOnce = 4;

/** @param {Error} error Its cause is the answer's status. */
const unlessRefused = (error) => ([400, 413].includes(Number(error.cause)) ? null : Promise.reject(error));

/**
 * @param {Notebook} book
 * @param {Format} format
 */
const migrate = async (book, format) => (book.version === format.version ? book : format.migrate(book));

/**
 * A step that is no valid notebook could never be shown, and is left out. Any other failure is thrown.
 * @param {Notebook[]} steps
 * @param {Notebook} present
 * @param {Format} format
 */
async function migrateSteps(steps, present, format) {
  /** @type {Notebook[]} */
  const done = [];
  for (let end = steps.length; end > 0; end -= stepsAtOnce) {
    const batch = steps.slice(Math.max(0, end - stepsAtOnce), end).reverse();
    const answers = batch.map((step) => migrate(step, format).catch(unlessRefused));
    for (const step of await Promise.all(answers)) {
      if (step) done.unshift(reusing(done[0] ?? present, step));
    }
  }
  return done;
}

/**
 * @param {Content} content A closing tab's last edit may be of another version than its history.
 * @param {Format} format
 */
export const isCurrent = ({ notebook, past, extras }, { version }) =>
  [notebook, ...past].every((book) => book.version === version) && !extras?.starts?.length;

/**
 * Gives each figure with tasks its start: the one that was kept beside the notebook, or else the oldest in its history.
 * @param {Notebook} book
 * @param {Notebook[]} earlier The notebooks to look in, in that order.
 */
const withOldStarts = (book, earlier) => book.cells.reduce((whole, { id, tasks }) => {
  const inBook = (/** @type {Notebook} */ { cells }) => cells.find((cell) => cell.id === id && cell.tasks?.length);
  const source = tasks?.length ? earlier.find(inBook) : undefined;
  const cell = source && inBook(source);
  if (!source || !cell) return whole;
  const { figure, sets } = standing(source, cell);
  const named = Object.entries(sets).map(([key, start]) => [key, withNames(start, whole.data[key])]);
  return withStart(whole, id, { figure, sets: Object.fromEntries(named) });
}, book);

/**
 * The names that an author has given since hold for the start too.
 * @param {Data} start
 * @param {Data} [now]
 */
function withNames(start, now) {
  if (!now || now.name !== start.name) return start;
  const classes = now.classes?.length === start.classes?.length ? now.classes : start.classes;
  return { ...start, x_label: now.x_label, y_label: now.y_label, classes };
}

/**
 * Gives all of the content or fails, so that a part is never stored over the whole.
 * @param {Content} content
 * @param {Format} format
 * @returns {Promise<Content>}
 */
export async function upgrade({ notebook, past, extras }, format) {
  try {
    const present = await migrate(notebook, format);
    const history = await migrateSteps(past, present, format);
    // The first release kept no starts, and its copy of a lesson learns them from the lesson.
    const earlier = [...await migrateSteps(extras?.starts ?? [], present, format), ...(present.lesson ? [] : history)];
    return {
      notebook: withOldStarts(present, earlier),
      past: history.map((step) => withOldStarts(step, earlier)),
      extras: extras && { origin: extras.origin, overlong: extras.overlong ?? [] },
    };
  } catch (error) {
    const comfort = `“${notebook.title || 'Untitled'}” is still in this browser, but could not be opened just now.`;
    const { message } = /** @type {Error} */ (error);
    throw new Error(`${comfort} ${message}`, { cause: error });
  }
}
