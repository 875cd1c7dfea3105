// The keys to a teacher's rooms. Each is a record of the browser, and so has a spare. Only the teacher drops one.
import { dropRecord, keepRecord, listRecords } from '../keeping/records.js';

/**
 * @typedef {{title: string, started: string, expires: string, ended: boolean, students: number,
 *   answers: number}} Summary
 * @typedef {object} Key
 * @property {string} code
 * @property {string} key The teacher's secret.
 * @property {string[]} notebooks The stored notebooks that bring the room back when they are opened.
 * @property {Summary} [summary] As the server last gave it.
 */

/** @returns {Promise<Key[]>} Where storage is blocked, there are none. */
export const allKeys = () => listRecords('class').catch(() => []);

/** @param {string} notebookId */
export const keyFor = async (notebookId) => (await allKeys()).find(({ notebooks }) => notebooks.includes(notebookId));

/**
 * Changes a key that this browser has.
 * @param {string} code
 * @param {(old: Key) => Partial<Key>} change
 */
export async function changeKey(code, change) {
  const old = (await allKeys()).find((key) => key.code === code);
  const next = old && { ...old, ...change(old) };
  if (JSON.stringify(next) !== JSON.stringify(old)) await keepRecord('class', code, next);
}

/**
 * @param {string} code
 * @param {string} notebookId
 */
export const detach = (code, notebookId) =>
  changeKey(code, ({ notebooks }) => ({ notebooks: notebooks.filter((id) => id !== notebookId) }));

/**
 * Keeps a key, and makes its room the one that a notebook brings back.
 * @param {{code: string, key: string, summary?: Summary}} held
 * @param {string} notebookId
 */
export async function attach({ code, key, summary }, notebookId) {
  const all = await allKeys();
  const others = all.find((old) => old.code === code)?.notebooks.filter((id) => id !== notebookId) ?? [];
  await keepRecord('class', code, { code, key, summary, notebooks: [notebookId, ...others] });
  for (const old of all) if (old.code !== code) await detach(old.code, notebookId);
}

/** @param {string} code */
export const forgetKey = (code) => dropRecord('class', code);
