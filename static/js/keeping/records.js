// Small values that must outlast erased storage as notebooks do, such as a teacher's key to a room.
import { randomId } from '../page/page.js';
import { afterSync, deleteWithSpare, presentStores, syncSpares } from './spares.js';
import * as storage from './storage.js';

const otherTabs = new BroadcastChannel('marginalia.records');
/** @type {(() => void)[]} */
const listeners = [];
const tellThisTab = () => listeners.forEach((listener) => listener());

function tellAllTabs() {
  otherTabs.postMessage('');
  tellThisTab();
}

otherTabs.onmessage = tellThisTab;
afterSync(({ restored, newer }) => [...restored, ...newer].some(({ record }) => record) && tellAllTabs());

/** @param {() => void} listener Hears of a change in any tab, and of records that are back from their spares. */
export const onRecords = (listener) => void listeners.push(listener);

/**
 * Gives the values of one kind, the last changed first.
 * @param {string} kind
 * @returns {Promise<any[]>}
 */
export async function listRecords(kind) {
  const records = (await storage.listAll()).flatMap(({ record }) => (record?.kind === kind ? [record] : []));
  // A record that was kept again before its spare came back is there twice.
  return records.filter((record) => record === records.find(({ name }) => name === record.name))
    .map(({ value }) => value);
}

/**
 * @param {string} kind
 * @param {string} name
 * @param {unknown} value Anything that JSON can hold.
 */
export async function keepRecord(kind, name, value) {
  await storage.writeRecord({ kind, name, value }, { id: randomId(), stores: presentStores() });
  tellAllTabs();
  syncSpares();
}

/**
 * Deletes a record and its spare.
 * @param {string} kind
 * @param {string} name
 */
export async function dropRecord(kind, name) {
  for (const { id, record } of await storage.listAll()) {
    if (record?.kind === kind && record.name === name) await deleteWithSpare(id);
  }
  tellAllTabs();
}
