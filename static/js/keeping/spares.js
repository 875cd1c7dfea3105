// Keeps a spare of each stored notebook on the server, and brings back those that the browser has lost.
/** @import {Content, Summary} from './storage.js' */
import { limits, preference, root } from '../page/page.js';
import { changeBetween, changed } from './steps.js';
import * as storage from './storage.js';

/** In milliseconds: a spare follows its edit soon, but a run of edits sends few, and fewer if they are large. */
const [firstPause, laterPause, pausePerByte, retryPause] = [700, 3000, 0.01, 15_000];
const [listPatience, transferPatience] = [8000, 60_000];
/** Browsers finish a request after its page has closed only if it is under 64 KB. */
const partingBytes = 60_000;

/** @type {Map<string, number> | null} The revision of each spare; null while the server is not known to keep any. */
let revisions = null;
/** @type {Map<string, number>} The revisions that found no room, and are not offered again. */
const refused = new Map();
/** @type {(Summary & Content) | null} The last save, which a closing page has no time to read back. */
let latest = null;
let timer = 0;
let quietUntil = 0;
/** @type {Promise<unknown>} */
let running = Promise.resolve();
/** @type {((restored: Summary[]) => void)[]} */
const listeners = [];

export const sparesAreKept = () => revisions !== null;

/** @param {string} id */
export const hasSpare = (id) => !!revisions?.has(id) && !refused.has(id);

/** @param {string} id */
export const foundNoRoom = (id) => refused.has(id);

/** @param {(restored: Summary[]) => void} listener Hears of each exchange with the server. */
export const afterSync = (listener) => listeners.push(listener);

/**
 * Failures are not shown: the notebook is safe in the browser, and the next exchange makes up for them.
 * @param {string} route
 * @param {Record<string, string>} query
 * @param {RequestInit} [options]
 */
async function ask(route, query, options) {
  const address = new URL(`ui/spares${route}?${new URLSearchParams(query)}`, root);
  const signal = AbortSignal.timeout(route ? transferPatience : listPatience);
  const response = await fetch(address, { method: 'POST', signal, ...options });
  if (response.status === 404 || response.status === 413) return null;
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return response.json();
}

/**
 * Writes each step as its change from the next, and leaves out the oldest until it fits.
 * @param {Summary & Content} stored
 * @param {number} room
 */
function pack({ notebook, past, aside, ...summary }, room) {
  let steps = past.map((step, i) => changeBetween(past[i + 1] ?? notebook, step));
  let starts = aside?.starts.map((start) => changeBetween(notebook, start)) ?? [];
  for (;;) {
    const body = new Blob([JSON.stringify({ summary, notebook, steps, aside: aside && { ...aside, starts } })]);
    if (body.size <= room || steps.length + starts.length === 0) return body;
    if (steps.length) steps = steps.slice(Math.ceil(steps.length / 2));
    else starts = [];
  }
}

/**
 * @param {Summary & Content} stored
 * @param {Blob} body
 */
async function send({ id, revision }, body) {
  quietUntil = Date.now() + laterPause + pausePerByte * body.size;
  const keepalive = body.size <= partingBytes;
  const kept = await ask('/put', { id, revision: String(revision) }, { body, keepalive });
  if (!kept) return void refused.set(id, revision);
  refused.delete(id);
  revisions?.set(id, revision);
  if (await storage.wasDeleted(id)) await ask('/delete', { id }); // while this was on its way
}

/**
 * @param {string} id
 * @returns {Promise<Summary[]>} The notebook, if it is back.
 */
async function bringBack(id) {
  const spare = await ask('/get', { id });
  if (!spare) return [];
  const { summary, notebook, steps, aside } = spare;
  /** @type {Content["past"]} */
  const past = [];
  for (const step of steps.reverse()) past.unshift(changed(past[0] ?? notebook, step));
  if (aside) aside.starts = aside.starts.map((/** @type {any} */ start) => changed(notebook, start));
  return (await storage.restore(summary, { notebook, past, aside })) ? [summary] : [];
}

/** Compares the two lists afresh each time, so it also mends whatever was missed offline or under another key. */
async function exchange() {
  const listed = (await ask('', { root: root.href }))?.revisions;
  revisions = listed ? new Map(Object.entries(listed)) : null;
  if (!revisions) quietUntil = Date.now() + retryPause;
  const here = await storage.list();
  const absent = [...(revisions?.keys() ?? [])].filter((id) => !here.some((summary) => summary.id === id));
  const restored = (await Promise.all(absent.map(async (id) => {
    if (!(await storage.wasDeleted(id))) return bringBack(id);
    await ask('/delete', { id });
    return [];
  }))).flat().sort((a, b) => b.updated - a.updated);
  if (restored.length && !preference('last')) preference('last', restored[0].id);
  for (const { id, revision } of revisions ? here : []) {
    if (revision <= Math.max(revisions?.get(id) ?? 0, refused.get(id) ?? 0)) continue;
    const stored = await storage.read(id);
    if (stored) await send(stored, pack(stored, limits.bytes));
  }
  for (const listener of listeners) listener(restored);
}

/** Resolves when the browser and the server hold the same notebooks, or that has failed for now. */
export function syncSpares() {
  clearTimeout(timer);
  timer = 0;
  return (running = running.then(exchange).catch(() => {
    timer ||= setTimeout(syncSpares, retryPause);
  }));
}

/** @param {Summary & Content} stored What has just been saved. */
export function spareSoon(stored) {
  latest = stored;
  timer ||= setTimeout(syncSpares, Math.max(firstPause, quietUntil - Date.now()));
}

/** @param {number} room */
function sendLatest(room) {
  if (!latest || !revisions || latest.revision <= (revisions.get(latest.id) ?? 0)) return;
  const body = pack(latest, room);
  send(latest, body).catch(() => {}); // the next visit sends it
  if (body.size <= partingBytes) latest = null;
}

/**
 * Starts keeping spares. Resolves at once if the browser has what is wanted, and otherwise once it is restored.
 * @param {string | null} wanted The id of the notebook that the address names.
 */
export async function startSpares(wanted) {
  const here = await storage.list();
  addEventListener('online', syncSpares);
  document.addEventListener('visibilitychange', () => document.hidden && sendLatest(limits.bytes));
  addEventListener('pagehide', () => sendLatest(partingBytes));
  const synced = syncSpares();
  if (!here.some(({ id }) => id === (wanted ?? id))) await synced;
}
