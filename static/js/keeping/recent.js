// The list of notebooks kept in this browser.
/** @import {Summary} from '../core/stored.js' */
import { deleteStored, openId, openStored, origin, renameStored, save } from './autosave.js';
import { commit, notebook, subscribe } from '../core/document.js';
import { byId, complain, dialog } from '../page/page.js';
import { create } from '../page/dom.js';
import { allowSpare, presentStores, standingOf } from './spares.js';
import * as storage from './storage.js';
import { byWork, describe, isCopyOf } from '../core/summary.js';

/**
 * @param {Summary} summary
 * @param {Summary[]} all
 */
function row(summary, all) {
  const { id, title } = summary;
  const template = /** @type {HTMLTemplateElement} */ (byId('recent-row'));
  const item = /** @type {HTMLElement} */ (template.content.firstElementChild?.cloneNode(true));
  const [name, open, remove, about, allow] = /** @type {[HTMLInputElement, ...HTMLElement[]]} */ ([...item.children]);
  name.value = title;
  about.textContent = describe(summary, all, id === openId(), standingOf(summary));
  allow.hidden = standingOf(summary) !== 'foreign';
  allow.onclick = () => allowSpare(id).then(showRecent, complain);
  // The click on Open is also what ends a renaming, so it waits for that.
  let renamed = Promise.resolve();
  name.onchange = () => {
    if (!name.reportValidity()) return;
    if (id === openId()) commit({ ...notebook, title: name.value });
    else renamed = renameStored(id, name.value).catch(complain);
  };
  open.onclick = () => name.reportValidity() &&
    renamed.then(() => openStored(id)).then(() => dialog('recent').close(), complain);
  remove.onclick = () => confirm(`Delete “${name.value || 'Untitled'}”? This cannot be undone.`) &&
    deleteStored(id).then(showRecent, complain);
  return item;
}

/**
 * Says whether a notebook that has no origin, as in the first release, began with the open one's title and texts.
 * @param {Summary} summary
 */
async function beganAsThis({ id }) {
  const stored = await storage.read(id);
  const first = stored?.past[0];
  return first?.title === notebook.title && notebook.cells.every((cell) =>
    first.cells.some((other) => other.id === cell.id && (other.text ?? '') === (cell.text ?? '')));
}

/** Finds the copy of what is showing that has the most work, passing over those in which only a tab was opened. */
async function earlierCopy() {
  const address = origin?.address ?? '';
  for (const summary of byWork(await storage.list())) {
    if (isCopyOf(summary, address) || (!summary.origin && (await beganAsThis(summary)))) return summary;
  }
  return undefined;
}

/** A reader who comes back to a lesson or a link gets a fresh copy, and might think their work lost. */
export async function offerEarlierCopy() {
  const earlier = await earlierCopy();
  if (!earlier) return;
  const note = byId('earlier-note');
  note.querySelector('a')?.setAttribute('href', `?n=${earlier.id}`);
  note.hidden = false;
  // It stays through edits, because hiding it would move the figure under the pointer.
  subscribe((edited) => (note.hidden ||= !edited));
}

export async function showRecent() {
  await save();
  const summaries = await storage.list().catch(() => {
    throw new Error('This browser’s storage is blocked, so it keeps no notebooks.');
  });
  const none = create('li', { textContent: 'None yet. A notebook is kept from its first edit.' });
  byId('recent-list').replaceChildren(...(summaries.length ? summaries.map((one) => row(one, summaries)) : [none]));
  byId('spares-note').hidden = !presentStores().length;
  dialog('recent').showModal();
}
