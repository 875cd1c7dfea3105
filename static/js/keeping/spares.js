// Keeps a spare of each stored notebook and record on the server, and brings back those that the browser has lost.
// docs/deploying.md describes the routes and cookies. Failures are retried, since the browser has the originals.
/** @import {Known} from '../core/spares.js' */
/** @import {Content, Summary} from '../core/stored.js' */
import { deletionCookies, isDue, pack, plan, standing, unpack } from '../core/spares.js';
import { limits, preference, randomId, root } from '../page/page.js';
import * as storage from './storage.js';
import { request } from '../page/request.js';

/**
 * @typedef {object} Outcome What an exchange with the server found.
 * @property {Summary[]} stored What the browser holds.
 * @property {Summary[]} restored What it had lost, and has again.
 * @property {Summary[]} newer Copies of spares that were newer than the browser's own.
 */

/** In milliseconds: a spare follows its edit soon, but a run of edits sends few, and fewer if they are large. */
const [firstPause, laterPause, pausePerByte, retryPause] = [700, 3000, 0.01, 15_000];
const [listPatience, transferPatience] = [8000, 60_000];
/** Browsers finish a request after its page has closed only if it is under 64 KB. */
const partingBytes = 60_000;
/** The longest that browsers keep a cookie, in seconds. */
const cookieAge = 400 * 24 * 60 * 60;

/**
 * @param {string} store
 * @returns {Known}
 */
const unexplored = (store) => ({ store, spares: new Map(), refused: new Map(), reached: true });

let known = unexplored(document.getElementById('recent-list')?.dataset.store ?? '');
/** Until the store has listed its spares, a notebook that names no store may yet turn out to have one there. */
let listed = false;
/** @type {(Summary & Content) | null} The last save, which a closing page has no time to read back. */
let latest = null;
let timer = 0;
let quietUntil = 0;
let running = Promise.resolve(true);
/** @type {((outcome: Outcome) => void)[]} */
const listeners = [];

/** The stores that a new notebook belongs with: this server's, if it has one. */
export const presentStores = () => (known.store ? [known.store] : []);

/** @param {Parameters<typeof standing>[0]} summary */
export function standingOf(summary) {
  const found = standing(summary, known);
  if (found !== 'foreign' || listed) return found;
  return known.reached ? 'waiting' : 'unreached';
}

/** @param {(outcome: Outcome) => void} listener Hears of each exchange with the server, failed ones too. */
export const afterSync = (listener) => void listeners.push(listener);

/**
 * @param {string} route
 * @param {Record<string, string>} query
 * @param {RequestInit} [options]
 */
async function ask(route, query, options) {
  const address = new URL(`ui/spares${route}?${new URLSearchParams(query)}`, root);
  const signal = AbortSignal.timeout('root' in query ? listPatience : transferPatience);
  const response = await request(address, { method: 'POST', signal, ...options });
  if (response.status === 413) return false;
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return response.json();
}

/**
 * Leaves word for a store in a cookie, which reaches it even if the browser's storage is erased first.
 * @param {string} store
 * @param {string} name
 * @param {string} value
 */
function leaveWord(store, name, value) {
  const { pathname, protocol } = new URL(`ui/spares/${store}`, root);
  const secure = protocol === 'https:' ? '; Secure' : '';
  document.cookie = `marginalia_${name}=${value}; Path=${pathname}; Max-Age=${cookieAge}; SameSite=Strict${secure}`;
}

/**
 * @param {Summary} summary
 * @param {Blob} body
 */
async function send({ id, revision }, body) {
  const to = known;
  quietUntil = Date.now() + laterPause + pausePerByte * body.size;
  const keepalive = body.size <= partingBytes;
  if (await ask(`/${to.store}/put`, { id, revision: String(revision) }, { body, keepalive })) {
    to.refused.delete(id);
    to.spares.set(id, Math.max(revision, to.spares.get(id) ?? 0));
  } else {
    to.refused.set(id, revision);
  }
  if (await storage.wasDeleted(id)) await ask(`/${to.store}/delete`, { id }); // while this was on its way
}

/**
 * @param {{id: string, as: string}} wanted
 * @param {Outcome} outcome
 */
async function bringBack({ id, as }, outcome) {
  const spare = await ask(`/${known.store}/get`, { id });
  if (!spare) return;
  const { summary, content } = unpack(spare);
  const back = { ...summary, id: as, stores: [...new Set([...(summary.stores ?? []), known.store])] };
  if (await storage.restore(back, content)) (as === id ? outcome.restored : outcome.newer).push(back);
}

/** The page has just come from its store, so the first list need not wait to hear which that is. */
let justServed = true;

/** Asks which store answers at this address now, and which spares it has for this browser. */
async function listSpares() {
  const site = { root: root.href };
  const asked = justServed && known.store && ask(`/${known.store}/list`, site).catch(() => null);
  justServed = false;
  const [{ store, old_keys: oldKeys }, early] = await Promise.all([ask('', site), asked]);
  if (store !== known.store) [known, listed] = [unexplored(store), false];
  if (!store) return;
  if (oldKeys && !listed) await ask('/old', site);
  // A list that had to give out a key first says so.
  let answer = (!oldKeys && early) || await ask(`/${store}/list`, site);
  if (answer.again) answer = await ask(`/${store}/list`, site);
  [known.spares, listed] = [new Map(Object.entries(answer.revisions)), true];
}

/**
 * Compares the two lists afresh each time, so it also mends whatever was missed offline.
 * @param {Outcome} outcome
 */
async function exchange(outcome) {
  await listSpares();
  if (!known.store) return void (quietUntil = Date.now() + retryPause);
  const work = plan(await storage.listAll(), await storage.deletions(), known);
  // One that fails does not hold up the others.
  const results = await Promise.allSettled([
    ...work.allow.map((id) => storage.addTo(id, 'stores', [known.store])),
    ...work.remove.map((id) => ask(`/${known.store}/delete`, { id })),
    ...work.fetch.map((wanted) => bringBack(wanted, outcome)),
  ]);
  const [last] = outcome.restored.filter((summary) => !summary.record).sort((a, b) => b.updated - a.updated);
  if (last && !preference('last')) preference('last', last.id);
  for (const summary of work.send) {
    const stored = summary.record ? summary : await storage.read(summary.id);
    if (stored) await send(stored, pack(stored, limits.bytes));
  }
  if (outcome.newer.length) spareSoon();
  for (const result of results) if (result.status === 'rejected') throw result.reason;
}

/** Resolves to true once the browser and the server hold the same, or to false if that has failed for now. */
export function syncSpares() {
  clearTimeout(timer);
  timer = 0;
  return (running = running.then(async () => {
    if (storage.isClosed()) return false;
    /** @type {Outcome} */
    const outcome = { stored: [], restored: [], newer: [] };
    const reached = await exchange(outcome).then(() => true, () => false);
    known.reached = reached;
    if (!reached) timer ||= setTimeout(syncSpares, retryPause);
    outcome.stored = await storage.listAll().catch(() => []);
    for (const listener of listeners) listener(outcome);
    return reached;
  }));
}

/** @param {Summary & Content} [saved] What this page has just saved. */
export function spareSoon(saved) {
  latest = saved ?? latest;
  timer ||= setTimeout(syncSpares, Math.max(firstPause, quietUntil - Date.now()));
}

/**
 * The user has agreed that this server may keep a notebook's spare.
 * @param {string} id
 */
export async function allowSpare(id) {
  await storage.addTo(id, 'stores', [known.store]);
  await syncSpares();
}

/**
 * Resolves once it is deleted from the browser. `synced` then tells whether its spare has gone too.
 * @param {string} id
 */
export async function deleteWithSpare(id) {
  await storage.remove(id, presentStores());
  if (latest?.id === id) latest = null;
  // Erased storage forgets this name, so later deletions cannot overwrite a cookie that has not been delivered.
  const name = `deleted_${preference('deletions') ?? preference('deletions', randomId())}`;
  for (const [store, ids] of deletionCookies(await storage.deletions())) leaveWord(store, name, ids);
  return { synced: syncSpares() };
}

/**
 * Has stores delete all of this browser's spares, and its key. Each does so when it is next reached.
 * Resolves to whether all have.
 * @param {string[]} stores
 */
export async function forgetSpares(stores) {
  latest = null;
  for (const store of new Set([...stores, ...presentStores()])) leaveWord(store, 'forget', '1');
  await running;
  return listSpares().then(() => stores.every((store) => store === known.store), () => false);
}

/** @param {number} room */
function sendLatest(room) {
  if (!latest || !listed || storage.isClosed() || !isDue(latest, known)) return;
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
  document.addEventListener('visibilitychange', () => (document.hidden ? sendLatest(limits.bytes) : spareSoon()));
  addEventListener('pagehide', () => sendLatest(partingBytes));
  const synced = syncSpares();
  if (!here.some(({ id }) => id === (wanted ?? id))) await synced;
}
