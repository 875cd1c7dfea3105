// What a spare copy holds, and what must be sent, fetched or deleted for a browser and a server's store to agree.
/** @import {Content, Deletion, Summary} from './stored.js' */
import { changeBetween, withChange } from './changes.js';
import { withExtras } from './stored.js';

/**
 * What a page knows of the server's store.
 * @typedef {object} Known
 * @property {string} store Its id, or nothing if the server keeps no spares.
 * @property {Map<string, number>} spares The revision of each spare, by id. A damaged one has revision 0.
 * @property {Map<string, number>} refused Revisions that found no room.
 * @property {boolean} reached Whether the last exchange got through.
 */

/** @typedef {'off' | 'spared' | 'overtaken' | 'foreign' | 'refused' | 'unreached' | 'waiting'} Standing */

/**
 * Says how a stored notebook stands with its spare. Only 'spared' means that the server has this very revision.
 * @param {Pick<Summary, 'id' | 'revision' | 'stores'>} summary
 * @param {Known} known
 * @returns {Standing}
 */
export function standing({ id, revision, stores }, { store, spares, refused, reached }) {
  const spare = spares.get(id);
  if (!store) return 'off';
  if (spare === revision) return 'spared';
  if (spare !== undefined && spare > revision) return 'overtaken';
  if (spare === undefined && !stores?.includes(store)) return 'foreign';
  if (refused.has(id)) return 'refused';
  return reached ? 'waiting' : 'unreached';
}

/**
 * A spare that is newer than the browser's notebook comes back beside it. The copy's id follows from the spare's,
 * so that it comes back only once. The server takes ids of up to 40 characters.
 * @param {string} id
 * @param {number} revision
 */
const idOfCopy = (id, revision) => id.slice(0, 30) + revision.toString(36);

/**
 * Lists what to do, given the browser's summaries and deletions.
 * @param {Summary[]} stored
 * @param {Deletion[]} deletions
 * @param {Known} known
 */
export function plan(stored, deletions, known) {
  const deleted = new Set(deletions.map(({ id }) => id));
  const revisions = new Map(stored.map(({ id, revision }) => [id, revision]));
  const spares = [...known.spares];
  return {
    /** These already have a spare in this store, which shows that they belong with it. */
    allow: stored.filter(({ id, stores }) => known.spares.has(id) && !stores?.includes(known.store))
      .map(({ id }) => id),
    remove: spares.map(([id]) => id).filter((id) => deleted.has(id)),
    fetch: spares.filter(([id, revision]) => !deleted.has(id) && revision > (revisions.get(id) ?? 0))
      .map(([id, revision]) => ({ id, as: revisions.has(id) ? idOfCopy(id, revision) : id }))
      .filter(({ as }) => !revisions.has(as) && !deleted.has(as)),
    send: stored.filter((summary) => isDue(summary, known)),
  };
}

/**
 * Whether a revision should be sent. One that found no room is not offered again.
 * @param {Summary} summary
 * @param {Known} known
 */
export const isDue = (summary, known) => ['waiting', 'unreached', 'refused'].includes(standing(summary, known)) &&
  known.refused.get(summary.id) !== summary.revision;

/** So many ids fit in one cookie of 4 KB. */
const deletionsInCookie = 200;

/**
 * Gives each store's latest deletions, as the value of a cookie.
 * @param {Deletion[]} deletions
 * @returns {[store: string, value: string][]}
 */
export function deletionCookies(deletions) {
  const latest = deletions.toSorted((a, b) => b.at - a.at);
  return [...new Set(latest.flatMap(({ stores }) => stores))].map((store) => [store,
    latest.filter(({ stores }) => stores.includes(store)).slice(0, deletionsInCookie).map(({ id }) => id).join('.')]);
}

/**
 * Writes each step of undo as its change from the next, and leaves out the oldest until the whole fits.
 * @param {Summary & Partial<Content>} stored A record has no content.
 * @param {number} room In bytes.
 */
export function pack({ notebook, past = [], extras, ...summary }, room) {
  let steps = past.map((step, i) => changeBetween(past[i + 1] ?? notebook, step));
  let starts = extras?.starts?.map((start) => changeBetween(notebook, start)) ?? [];
  for (;;) {
    const body = new Blob([JSON.stringify({ summary, notebook, steps, extras: extras && { ...extras, starts } })]);
    if (body.size <= room || steps.length + starts.length === 0) return body;
    if (steps.length) steps = steps.slice(Math.ceil(steps.length / 2));
    else starts = [];
  }
}

/**
 * @param {any} spare What pack wrote, parsed.
 * @returns {{summary: Summary, content?: Content}}
 */
export function unpack(spare) {
  const { summary, notebook, steps, extras } = withExtras(spare);
  if (!notebook) return { summary };
  /** @type {Content['past']} */
  const past = [];
  for (const step of steps.toReversed()) past.unshift(withChange(past[0] ?? notebook, step));
  const starts = extras?.starts?.map((/** @type {any} */ start) => withChange(notebook, start));
  return { summary, content: { notebook, past, extras: extras && { ...extras, starts } } };
}
