// Notebooks in IndexedDB. docs/format.md describes the two stores.
/** @import {Notebook} from '../types.js' */
/** @import {Aside, Origin} from './aside.js' */
/** @import {Outline} from './summary.js' */
import { outlineOf } from './summary.js';

/**
 * @typedef {{id: string, title: string, updated: number, revision: number, origin?: Origin, outline?: Outline,
 *   solved?: string[]}} Summary
 * @typedef {{notebook: Notebook, past: Notebook[], aside?: Aside}} Content
 */

/** @type {Promise<IDBDatabase> | null} */
let database = null;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const result = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

/**
 * Runs work in one transaction, and resolves once that is committed.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(summaries: IDBObjectStore, contents: IDBObjectStore) => Promise<T>} work
 */
async function transact(mode, work) {
  try {
    database ??= result(Object.assign(indexedDB.open('marginalia', 1), {
      /** @this {IDBOpenDBRequest} */
      onupgradeneeded() {
        this.result.createObjectStore('summaries', { keyPath: 'id' });
        this.result.createObjectStore('contents');
      },
    }));
    const transaction = (await database).transaction(['summaries', 'contents'], mode);
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const working = work(transaction.objectStore('summaries'), transaction.objectStore('contents'));
    const [value] = await Promise.all([working, committed]);
    return value;
  } catch (error) {
    database = null; // the browser may have closed it
    throw error;
  }
}

/** A deleted notebook leaves this key among the contents, so that neither a tab nor a spare brings it back. */
const tombstone = (/** @type {string} */ id) => `deleted:${id}`;

/**
 * @param {IDBObjectStore} contents
 * @param {string} id
 */
const hasTombstone = async (contents, id) => (await result(contents.count(tombstone(id)))) > 0;

/** @returns {Promise<Summary[]>} The most recent first. */
export const list = () => transact('readonly', async (summaries, contents) => {
  /** @type {Summary[]} */
  const all = await result(summaries.getAll());
  for (const summary of all) summary.outline ??= outlineOf(await result(contents.get(summary.id)));
  return all.sort((a, b) => b.updated - a.updated);
});

/**
 * @param {string} id
 * @returns {Promise<(Summary & Content) | undefined>}
 */
export const read = (id) => transact('readonly', async (summaries, contents) => {
  const [summary, content] = await Promise.all([result(summaries.get(id)), result(contents.get(id))]);
  return summary && content && { ...summary, ...content };
});

/**
 * Stores the revision after the given one. Returns nothing if another tab has changed or deleted it first.
 * @param {string} id
 * @param {number} revision
 * @param {Content} content
 * @returns {Promise<Summary | undefined>}
 */
export const write = (id, revision, { notebook, past, aside }) => transact('readwrite', async (summaries, contents) => {
  const stored = await result(summaries.get(id));
  if (stored ? stored.revision !== revision : await hasTombstone(contents, id)) return undefined;
  const summary = {
    ...stored, id, title: notebook.title, updated: Date.now(), revision: revision + 1,
    origin: aside?.origin, outline: outlineOf({ notebook, past }),
  };
  contents.put({ notebook, past, aside }, id);
  summaries.put(summary);
  return summary;
});

/**
 * Stores the same revision in a newer format, unless it has been edited meanwhile.
 * @param {string} id
 * @param {number} revision
 * @param {Content} content
 */
export const rewrite = (id, revision, content) => transact('readwrite', async (summaries, contents) => {
  if ((await result(summaries.get(id)))?.revision === revision) contents.put(content, id);
});

/**
 * Adds to the tasks that have been solved. That is no edit, so it makes no revision for tabs to clash over.
 * @param {string} id
 * @param {string[]} tasks
 */
export const markSolved = (id, tasks) => transact('readwrite', async (summaries) => {
  const stored = await result(summaries.get(id));
  if (stored) summaries.put({ ...stored, solved: [...new Set([...(stored.solved ?? []), ...tasks])] });
});

/**
 * Puts a notebook back as it was, and returns false if this browser has it or has deleted it.
 * @param {Summary} summary
 * @param {Content} content
 */
export const restore = (summary, content) => transact('readwrite', async (summaries, contents) => {
  if ((await result(summaries.count(summary.id))) || (await hasTombstone(contents, summary.id))) return false;
  contents.put(content, summary.id);
  summaries.put(summary);
  return true;
});

/** @param {string} id */
export const remove = (id) => transact('readwrite', async (summaries, contents) => {
  summaries.delete(id);
  contents.delete(id);
  contents.put(true, tombstone(id));
});

/** @param {string} id */
export const wasDeleted = (id) => transact('readonly', (_, contents) => hasTombstone(contents, id));
