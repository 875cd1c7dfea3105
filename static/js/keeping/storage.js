// Notebooks in IndexedDB. docs/format.md describes the two stores.
/** @import {Notebook} from '../types.js' */

/**
 * @typedef {{id: string, title: string, updated: number, revision: number}} Summary
 * @typedef {{notebook: Notebook, past: Notebook[]}} Content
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
    const [value] = await Promise.all([work(transaction.objectStore('summaries'), transaction.objectStore('contents')), committed]);
    return value;
  } catch (error) {
    database = null; // the browser may have closed it
    throw error;
  }
}

/** @returns {Promise<Summary[]>} The most recent first. */
export const list = () => transact('readonly', async (summaries) => (await result(summaries.getAll())).sort((a, b) => b.updated - a.updated));

/**
 * @param {string} id
 * @returns {Promise<(Summary & Content) | undefined>}
 */
export const read = (id) => transact('readonly', async (summaries, contents) => {
  const [summary, content] = await Promise.all([result(summaries.get(id)), result(contents.get(id))]);
  return summary && content && { ...summary, ...content };
});

/**
 * Stores the revision after the given one, and returns false if another tab has got there first.
 * @param {string} id
 * @param {number} revision
 * @param {Content} content
 */
export const write = (id, revision, content) => transact('readwrite', async (summaries, contents) => {
  const stored = await result(summaries.get(id));
  if (stored && stored.revision !== revision) return false;
  contents.put(content, id);
  summaries.put({ id, title: content.notebook.title, updated: Date.now(), revision: revision + 1 });
  return true;
});

/** @param {string} id */
export const remove = (id) => transact('readwrite', async (summaries, contents) => {
  summaries.delete(id);
  contents.delete(id);
});
