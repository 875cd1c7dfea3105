// Brings what an earlier release stored into the present format. The migration itself is the server's.
/** @import {Notebook} from '../types.js' */
/** @import {Content} from './stored.js' */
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
  [notebook, ...past, ...(extras?.starts ?? [])].every((book) => book.version === version);

/**
 * Gives all of the content or fails, so that a part is never stored over the whole.
 * @param {Content} content
 * @param {Format} format
 * @returns {Promise<Content>}
 */
export async function upgrade({ notebook, past, extras }, format) {
  try {
    const present = await migrate(notebook, format);
    return {
      notebook: present,
      past: await migrateSteps(past, present, format),
      extras: extras && { ...extras, starts: await migrateSteps(extras.starts, present, format) },
    };
  } catch (error) {
    const comfort = `“${notebook.title || 'Untitled'}” is still in this browser, but could not be opened just now.`;
    const { message } = /** @type {Error} */ (error);
    throw new Error(`${comfort} ${message}`, { cause: error });
  }
}
