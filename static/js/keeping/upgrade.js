// Brings what an earlier release stored into the present format. The migration itself is the server's.
/** @import {Notebook} from '../types.js' */
/** @import {Content} from './storage.js' */
import { notebook as served } from '../notebook/document.js';
import { postForJSON } from '../page/server.js';
import { reusing } from './steps.js';

const formatVersion = served.version;
/** Steps go one to a request, since together they may pass the limit on its size. */
const stepsAtOnce = 4;

/** @param {Error} error Its cause is the answer's status. */
const unlessRefused = (error) => ([400, 413].includes(Number(error.cause)) ? null : Promise.reject(error));

/**
 * @param {Notebook} book
 * @returns {Promise<Notebook>}
 */
const migrate = async (book) => (book.version === formatVersion ? book : postForJSON('ui/open', book));

/**
 * A step that is no valid notebook could never be shown, and is left out. Any other failure is thrown.
 * @param {Notebook[]} steps
 * @param {Notebook} present
 */
async function migrateSteps(steps, present) {
  /** @type {Notebook[]} */
  const done = [];
  for (let end = steps.length; end > 0; end -= stepsAtOnce) {
    const batch = steps.slice(Math.max(0, end - stepsAtOnce), end).reverse();
    const answers = batch.map((step) => migrate(step).catch(unlessRefused));
    for (const step of await Promise.all(answers)) {
      if (step) done.unshift(reusing(done[0] ?? present, step));
    }
  }
  return done;
}

/** @param {Content} content A rescued edit may be of another version than its history. */
export const isCurrent = ({ notebook, past, aside }) =>
  [notebook, ...past, ...(aside?.starts ?? [])].every((book) => book.version === formatVersion);

/**
 * Gives all of the content or fails, so that a part is never stored over the whole.
 * @param {Content} content
 * @returns {Promise<Content>}
 */
export async function upgrade({ notebook, past, aside }) {
  try {
    const present = await migrate(notebook);
    return {
      notebook: present,
      past: await migrateSteps(past, present),
      aside: aside && { ...aside, starts: await migrateSteps(aside.starts, present) },
    };
  } catch (error) {
    const comfort = `“${notebook.title || 'Untitled'}” is still in this browser, but could not be opened just now.`;
    const { message } = /** @type {Error} */ (error);
    throw new Error(`${comfort} ${message}`, { cause: error });
  }
}
