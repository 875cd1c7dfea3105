// Notebooks and small records in IndexedDB. docs/format.md describes what it holds.
/** @import {Content, Deletion, Summary} from '../core/stored.js' */
import { withExtras } from '../core/stored.js';
import { outlineOf } from '../core/summary.js';

/** @type {Promise<IDBDatabase> | null} */
let database = null;
let closed = false;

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
  if (closed) throw new Error('This browser has been forgotten. Reload the page.');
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

/** Whatever is deleted leaves this key among the contents, so that neither a tab nor a spare brings it back. */
const tombstone = (/** @type {string} */ id) => `deleted:${id}`;

/**
 * @param {IDBObjectStore} contents
 * @param {string} id
 */
const hasTombstone = async (contents, id) => (await result(contents.count(tombstone(id)))) > 0;

/**
 * A revision is the time of the save, so that two histories of one notebook never use the same number.
 * @param {number} revision
 */
const after = (revision) => Math.max(revision + 1, Date.now());

/** @returns {Promise<Summary[]>} Notebooks and records, the most recent first. */
export const listAll = () => transact('readonly', async (summaries, contents) => {
  /** @type {Summary[]} */
  const all = await result(summaries.getAll());
  for (const summary of all) {
    if (!summary.record) summary.outline ??= outlineOf(await result(contents.get(summary.id)));
  }
  return all.sort((a, b) => b.updated - a.updated);
});

/** The notebooks, the most recent first. */
export const list = async () => (await listAll()).filter((summary) => !summary.record);

/**
 * @param {string} id
 * @returns {Promise<(Summary & Content) | undefined>}
 */
export const read = (id) => transact('readonly', async (summaries, contents) => {
  const [summary, content] = await Promise.all([result(summaries.get(id)), result(contents.get(id))]);
  return summary && content && { ...summary, ...withExtras(content) };
});

/**
 * Stores the revision after the given one. Returns nothing if another tab has changed or deleted it first.
 * @param {string} id
 * @param {number} revision
 * @param {Content} content
 * @param {string[]} [stores] Used only if the notebook is new.
 * @returns {Promise<Summary | undefined>}
 */
export const write = (id, revision, content, stores) => transact('readwrite', async (summaries, contents) => {
  const { notebook, past, extras } = content;
  const stored = await result(summaries.get(id));
  if (stored ? stored.revision !== revision : await hasTombstone(contents, id)) return undefined;
  const summary = {
    ...(stored ?? { stores }), id, title: notebook.title, updated: Date.now(), revision: after(revision),
    origin: extras?.origin, outline: outlineOf({ notebook, past }),
  };
  contents.put({ notebook, past, extras }, id);
  summaries.put(summary);
  return summary;
});

/**
 * Stores a record in place of the one of its kind and name.
 * @param {NonNullable<Summary['record']>} record
 * @param {{id: string, stores: string[]}} ifNew
 */
export const writeRecord = (record, ifNew) => transact('readwrite', async (summaries) => {
  /** @type {Summary[]} */
  const all = await result(summaries.getAll());
  const stored = all.find((other) => other.record?.kind === record.kind && other.record.name === record.name);
  const { id, stores } = stored ?? ifNew;
  summaries.put({ id, stores, title: '', updated: Date.now(), revision: after(stored?.revision ?? 0), record });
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
 * Adds to the stores that may have a notebook's spare, or to the tasks that have been solved.
 * That is no edit, so it makes no revision for tabs to clash over.
 * @param {string} id
 * @param {'stores' | 'solved'} list
 * @param {string[]} items
 */
export const addTo = (id, list, items) => transact('readwrite', async (summaries) => {
  const stored = await result(summaries.get(id));
  if (stored) summaries.put({ ...stored, [list]: [...new Set([...(stored[list] ?? []), ...items])] });
});

/**
 * Puts a notebook or a record back as it was, and returns false if this browser has it or has deleted it.
 * @param {Summary} summary
 * @param {Content} [content]
 */
export const restore = (summary, content) => transact('readwrite', async (summaries, contents) => {
  if ((await result(summaries.count(summary.id))) || (await hasTombstone(contents, summary.id))) return false;
  if (content) contents.put(content, summary.id);
  summaries.put(summary);
  return true;
});

/**
 * @param {string} id
 * @param {string[]} present The store that serves the page, which may have a spare that the summary does not know of.
 */
export const remove = (id, present) => transact('readwrite', async (summaries, contents) => {
  const stores = [...new Set([...((await result(summaries.get(id)))?.stores ?? []), ...present])];
  summaries.delete(id);
  contents.delete(id);
  contents.put({ at: Date.now(), stores }, tombstone(id));
});

/** @param {string} id */
export const wasDeleted = (id) => transact('readonly', (_, contents) => hasTombstone(contents, id));

/** @returns {Promise<Deletion[]>} Release 32854b7 noted neither the time nor the stores. */
export const deletions = () => transact('readonly', async (_, contents) => {
  const range = IDBKeyRange.bound(tombstone(''), tombstone('\uffff'));
  const [keys, notes] = await Promise.all([result(contents.getAllKeys(range)), result(contents.getAll(range))]);
  return keys.map((key, i) => ({ id: String(key).slice(tombstone('').length), at: 0, stores: [], ...notes[i] }));
});

/** From now on this page neither reads nor stores anything. */
export const close = () => void (closed = true);

export const isClosed = () => closed;

/** Erases everything, and closes. */
export const erase = () => transact('readwrite', async (summaries, contents) => {
  summaries.clear();
  contents.clear();
  close();
});
