// Saves every edit in the browser, and keeps tabs from overwriting each other.
/** @import {Notebook} from '../types.js' */
import { views } from '../cell/cell_view.js';
import { clearCells } from '../notebook/cells.js';
import { countPoints, load, notebook, past, subscribe } from '../notebook/document.js';
import { banner, byId, preference, randomId, root } from '../page/page.js';
import { forgetLeftBehind, leaveBehind } from './rescue.js';
import { postForJSON } from '../page/server.js';
import * as storage from './storage.js';

const formatVersion = notebook.version;
const otherTabs = new BroadcastChannel('marginalia');

/** Where the open notebook is stored. Revision 0 means that it is not stored yet. */
let place = { id: randomId(), revision: 0 };
let unsaved = false;
/** @type {Promise<void> | null} */
let saving = null;
let timer = 0;

export const openId = () => place.id;

/** @param {string} text */
function showState(text) {
  byId('saved').textContent = text;
}

function remember() {
  preference('last', place.id);
  const address = new URL(`?n=${place.id}`, root).href;
  if (location.href !== address) history.replaceState(null, '', address);
  showState('Saved in this browser');
}

async function saveUntilDone() {
  try {
    // While a timer runs, a drag is under way, and its next save can wait.
    while (unsaved && !(timer && place.revision)) {
      unsaved = false;
      const steps = countPoints(notebook) > 5000 ? 2 : 30;
      if (await storage.write(place.id, place.revision, { notebook, past: past.slice(-steps) })) {
        place.revision++;
        otherTabs.postMessage(place.id);
        continue;
      }
      [place, unsaved] = [{ id: randomId(), revision: 0 }, true];
      banner('conflict', 'Another tab changed this notebook at the same time. This tab now has a copy of its own; both are in your recent notebooks.', ['Dismiss', 'dismiss']);
    }
    banner('storage');
    forgetLeftBehind(place.id);
    remember();
  } catch (error) {
    unsaved = true;
    const cause = error instanceof DOMException && error.name === 'QuotaExceededError' ? 'is full' : 'is blocked';
    banner('storage', `This browser’s storage ${cause}, so your edits are not being saved.`, ['Download the notebook', 'download']);
    showState('Not saved');
  }
}

/** Resolves when everything so far is stored, or has failed to be. */
export function save() {
  clearTimeout(timer);
  timer = 0;
  if (unsaved) saving ??= saveUntilDone().finally(() => (saving = null));
  return saving;
}

/** Saves first, and asks before leaving work that could not be saved. */
async function mayLeave() {
  await save();
  return !unsaved || confirm('This notebook could not be saved in the browser. Leave it anyway?');
}

/**
 * Opens a notebook as a new one, beside whatever is stored.
 * @param {Notebook} next
 * @param {boolean} keep Store it now; otherwise at its first edit.
 */
export async function openCopy(next, keep) {
  if (!(await mayLeave())) return;
  [place, unsaved] = [{ id: randomId(), revision: 0 }, keep];
  clearCells();
  load(next);
  showState('');
  await save();
}

/**
 * Opens a stored notebook, and returns false if there is none by that id.
 * @param {string} id
 */
export async function openStored(id) {
  if (!(await mayLeave())) return true;
  const stored = await storage.read(id);
  if (!stored) return false;
  const current = stored.notebook.version === formatVersion;
  const next = current ? stored.notebook : await postForJSON('ui/open', stored.notebook);
  [place, unsaved] = [{ id, revision: stored.revision }, false];
  clearCells();
  load(next, current ? stored.past : []);
  remember();
  return true;
}

/**
 * Renames a stored notebook other than the open one.
 * @param {string} id
 * @param {string} title
 */
export async function renameStored(id, title) {
  const stored = await storage.read(id);
  if (stored && (await storage.write(id, stored.revision, { notebook: { ...stored.notebook, title }, past: stored.past }))) otherTabs.postMessage(id);
}

/** @param {string} id */
export async function deleteStored(id) {
  await save();
  await storage.remove(id);
  if (id !== place.id) return;
  place = { id: randomId(), revision: 0 };
  history.replaceState(null, '', root);
  showState('Deleted; an edit saves it again');
}

/**
 * Takes on another tab's edit, unless this tab has one of its own, which will then become a copy.
 * @param {MessageEvent<string>} message
 */
async function follow({ data: id }) {
  const stored = id === place.id && (await storage.read(id));
  if (!stored || id !== place.id || unsaved || saving || stored.revision <= place.revision) return;
  place.revision = stored.revision;
  load(stored.notebook, stored.past);
}

export function startAutosave() {
  subscribe((edited) => {
    if (!edited) return;
    unsaved = true;
    // Storing takes time, more with more points, which a drag cannot spare on every frame.
    if ([...views.values()].some((view) => view.live)) timer ||= setTimeout(save, 1000 + countPoints(notebook) / 4);
    else save();
  });
  otherTabs.onmessage = follow;
  addEventListener('pointerup', save);
  document.addEventListener('visibilitychange', save);
  addEventListener('pagehide', () => (unsaved || saving) && leaveBehind(place, notebook));
  addEventListener('beforeunload', (event) => {
    if (unsaved && !saving && !timer) event.preventDefault();
    save();
  });
}
