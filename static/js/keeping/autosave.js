// Saves every edit in the browser, and keeps tabs from overwriting each other.
/** @import {Notebook} from '../types.js' */
/** @import {Content, Origin, Summary} from '../core/stored.js' */
import { forgetPlace } from './scroll.js';
import { remembered, rememberStored } from '../core/overlong.js';
import { views } from '../page/views.js';
import { clearCells } from '../cell/cells.js';
import { countPoints } from '../core/limits.js';
import { load, notebook, past, subscribe } from '../core/document.js';
import { banner, byId, preference, randomId, root, toast } from '../page/page.js';
import { formatVersion } from '../core/fields.js';
import { postForJSON } from '../page/server.js';
import { forgetLeftBehind, leaveBehind } from './rescue.js';
import { afterSync, deleteWithSpare, presentStores, spareSoon, syncSpares } from './spares.js';
import { showStatus } from './status.js';
import * as storage from './storage.js';
import { taskName } from '../core/summary.js';
import { isCurrent, upgrade } from '../core/upgrade.js';

const conflict = 'Another tab changed this notebook at the same time. ' +
  'This tab now has a copy of its own; both are in your recent notebooks.';
const spareRemains = 'Deleted from this browser. The server cannot be reached, so its spare will be deleted later.';
/** @type {import('../core/upgrade.js').Format} */
export const format = { version: formatVersion, migrate: (book) => postForJSON('ui/open', book) };
const otherTabs = new BroadcastChannel('marginalia');

/** @param {string[]} stores A copy keeps those of its original. */
const newEntry = (stores = presentStores()) => ({ id: randomId(), revision: 0, stores });

/** The open notebook's entry in the storage. Revision 0 means that it is not stored yet. */
let entry = newEntry();
let unsaved = false;
/** Whether some of what is unsaved is the user's own doing. */
let handMade = false;
let repeatChange = () => {};
let failed = false;
/** @type {Promise<void> | null} */
let saving = null;
let timer = 0;
/** @type {Promise<unknown>} Nothing is saved until what the browser had lost is back. */
let restored = Promise.resolve();
let askedToPersist = false;

/** @type {Origin | undefined} Where the open notebook came from. */
export let origin;

const extras = () => ({ overlong: remembered(), origin });

export const openId = () => entry.id;
export const isStored = () => entry.revision > 0;

function remember() {
  preference('last', entry.id);
  const address = new URL(`?n=${entry.id}`, root).href;
  if (location.href !== address) history.replaceState(null, '', address);
  showSaved();
}

const showSaved = () => showStatus('saved', { ...entry, revision: unsaved ? Infinity : entry.revision });

/**
 * The spare's standing changes with each edit, and with each exchange with the server.
 * @param {Summary[]} [stored]
 */
function refreshStatus(stored = []) {
  entry.stores = stored.find(({ id }) => id === entry.id)?.stores ?? entry.stores;
  if (isStored() && !saving && !failed) showSaved();
}

/** Asks the browser never to clear the storage by itself. Over plain HTTP there is no navigator.storage. */
function askToPersist() {
  if (!askedToPersist) navigator.storage?.persist?.().catch(() => {});
  askedToPersist = true;
}

/** @type {WeakMap<object, Set<string>>} An entry's solved tasks, which may have to wait for its first save. */
const solvedIn = new WeakMap();

/**
 * Lists the places of a cell's solved tasks. Only the page knows them, since results are no part of the notebook.
 * @param {{slot: HTMLElement}} view
 */
export const solvedTasks = ({ slot }) =>
  [...slot.querySelectorAll('[data-solved]')].flatMap((task, i) => (task.matches('[data-solved=true]') ? [i] : []));

function noteSolved() {
  const solved = [...views.values()].flatMap((view) => solvedTasks(view).map((i) => taskName(view.id, i)));
  const all = new Set([...(solvedIn.get(entry) ?? []), ...solved]);
  solvedIn.set(entry, all);
  // Broken storage is reported by the next save.
  if (all.size && isStored()) storage.addTo(entry.id, 'solved', [...all]).catch(() => {});
}

/**
 * Makes a change that is not the user's, such as a teacher's. It never makes a copy by crossing another tab's save.
 * @param {() => void} change
 * @param {() => void} again Makes it once more, on the other tab's notebook.
 */
export function repeatably(change, again) {
  const before = handMade;
  change();
  [handMade, repeatChange] = [before, again];
}

/** Takes on what another tab has stored, unless the user has edited here meanwhile. Returns whether it did. */
async function yieldToStored() {
  const stored = await readCurrent(entry.id);
  if (!stored || handMade) return false;
  [entry.revision, unsaved] = [stored.revision, false];
  show(stored);
  repeatChange();
  return true;
}

async function saveUntilDone() {
  try {
    await restored;
    // While a timer runs, a drag is under way, and its next save can wait.
    while (unsaved && !(timer && entry.revision)) {
      const own = handMade || failed;
      [unsaved, handMade] = [false, false];
      const steps = countPoints(notebook) > 5000 ? 2 : 30;
      const content = { notebook, past: past.slice(-steps), extras: extras() };
      const summary = await storage.write(entry.id, entry.revision, content, entry.stores);
      if (summary) {
        entry.revision = summary.revision;
        otherTabs.postMessage(entry.id);
        spareSoon({ ...summary, ...content });
        continue;
      }
      if (!own && (await yieldToStored())) continue;
      banner('conflict'); // an earlier one may have been dismissed
      if (!(await storage.wasDeleted(entry.id))) banner('conflict', conflict);
      [entry, unsaved] = [newEntry(entry.stores), true];
    }
    failed = false;
    banner('storage');
    banner('deleted');
    askToPersist();
    noteSolved();
    forgetLeftBehind(entry.id);
    remember();
  } catch (error) {
    [unsaved, failed] = [true, true];
    const cause = error instanceof DOMException && error.name === 'QuotaExceededError' ? 'is full' : 'is blocked';
    const message = `This browser’s storage ${cause}, so your edits are not being saved.`;
    banner('storage', message, ['Download the notebook', 'download']);
    showStatus('failed');
  }
}

/** Resolves when everything so far is stored, or has failed to be. */
export function save() {
  clearTimeout(timer);
  timer = 0;
  if (unsaved) saving ??= saveUntilDone().finally(() => (saving = null));
  return saving;
}

/** Gives the changes that the server is still making, such as an import, a few seconds to arrive. */
async function editsArrive() {
  const arrived = () => [...views.values()].every(({ edits }) => edits.idle);
  if (!arrived()) toast('Waiting for the last change to arrive…');
  for (let tries = 0; tries < 100 && !arrived(); tries++) await new Promise((resolve) => setTimeout(resolve, 50));
  return arrived();
}

/** Saves first, and asks before leaving work that could not be saved. */
async function mayLeave() {
  if (!(await editsArrive()) && !confirm('A change has not arrived yet. Leave without it?')) return false;
  await save();
  return !unsaved || confirm('This notebook could not be saved in the browser. Leave it anyway?');
}

/** @param {Content} content */
function show(content) {
  origin = content.extras?.origin;
  rememberStored(content.extras?.overlong ?? []);
  banner('deleted');
  load(content.notebook, content.past);
}

/**
 * Opens a notebook as a new one, beside whatever is stored.
 * @param {Notebook} next
 * @param {boolean} keep Store it now; otherwise at its first edit.
 * @param {Origin} [from]
 */
export async function openCopy(next, keep, from = { address: '', title: '' }) {
  if (!(await mayLeave())) return;
  [entry, unsaved, failed] = [newEntry(), keep, false];
  clearCells();
  show({ notebook: next, past: [], extras: { origin: from, overlong: [] } });
  showStatus('new');
  await save();
}

/**
 * Reads a stored notebook in the present format.
 * @param {string} id
 */
async function readCurrent(id) {
  const stored = await storage.read(id);
  if (!stored || isCurrent(stored, format)) return stored;
  const content = await upgrade(stored, format);
  await storage.rewrite(id, stored.revision, content).catch(() => {}); // then it is upgraded again next time
  return { ...stored, ...content };
}

/**
 * Opens a stored notebook, and returns false if there is none by that id.
 * @param {string} id
 */
export async function openStored(id) {
  if (id === entry.id) await editsArrive();
  await save();
  const stored = await readCurrent(id);
  if (!stored) return false;
  if (!(await mayLeave())) return true; // the user may have edited during the upgrade
  [entry, unsaved, failed] = [{ id, revision: stored.revision, stores: stored.stores ?? [] }, false, false];
  clearCells();
  show(stored);
  remember();
  spareSoon(); // what this page knows of the notebook's spare may be old
  return true;
}

/**
 * Renames a stored notebook other than the open one.
 * @param {string} id
 * @param {string} title
 */
export async function renameStored(id, title) {
  const stored = await storage.read(id);
  if (!stored) return;
  await storage.write(id, stored.revision, { ...stored, notebook: { ...stored.notebook, title } });
  otherTabs.postMessage(id);
  syncSpares();
}

/** The open notebook stays on the screen, but is no longer stored. */
function detach() {
  entry = newEntry(entry.stores);
  history.replaceState(null, '', root);
  showStatus('deleted');
}

/** @param {string} id */
export async function deleteStored(id) {
  await save();
  const { synced } = await deleteWithSpare(id);
  otherTabs.postMessage(id);
  if (id === entry.id) detach();
  forgetPlace(id);
  synced.then((reached) => reached || toast(spareRemains));
}

/**
 * Takes on another tab's edit, unless this tab has one of its own, which will then become a copy.
 * @param {string} id
 * @param {boolean} [returning] The page has come back from the browser's history.
 */
async function follow(id, returning) {
  if (id !== entry.id || !isStored()) return;
  const [stored, deleted] = await Promise.all([readCurrent(id), storage.wasDeleted(id)]);
  if (id !== entry.id || unsaved || saving) return;
  if (deleted) {
    detach();
    const message = 'This notebook was deleted in another tab. It goes when this tab closes, unless you edit it.';
    banner('deleted', message, ['Download the notebook', 'download']);
  } else if (stored && stored.revision > entry.revision) {
    entry.revision = stored.revision;
    show(stored);
    showSaved();
    spareSoon();
  } else if (!stored && returning) {
    location.reload(); // the browser was forgotten or erased while this page lay in its history
  }
}

/**
 * @param {Promise<unknown>} restoring
 * @param {Origin} served That of the notebook that came with the page.
 */
export function startAutosave(restoring, served) {
  [restored, origin] = [restoring, served];
  subscribe((edited) => {
    if (!edited) return;
    [unsaved, handMade] = [true, true];
    refreshStatus();
    // Storing is too slow to do on every frame of a drag, and slower with more points.
    if ([...views.values()].some((view) => view.live)) timer ||= setTimeout(save, 1000 + countPoints(notebook) / 4);
    else save();
  });
  // If following fails, this tab's next edit becomes a copy.
  otherTabs.onmessage = ({ data }) => follow(data).catch(() => {});
  addEventListener('pageshow', ({ persisted }) => persisted && follow(entry.id, true).catch(() => {}));
  afterSync(({ stored }) => refreshStatus(stored));
  new MutationObserver(noteSolved).observe(byId('cells'), { subtree: true, attributeFilter: ['data-solved'] });
  addEventListener('pointerup', save);
  document.addEventListener('visibilitychange', save);
  addEventListener('pagehide', () => {
    if ((unsaved || saving) && !storage.isClosed()) leaveBehind(entry, notebook, extras());
  });
  addEventListener('beforeunload', (event) => {
    if (unsaved && !saving && !timer && !storage.isClosed()) event.preventDefault();
    save();
  });
}
