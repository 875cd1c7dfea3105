// The list of notebooks kept in this browser.
import { deleteStored, openId, openStored, renameStored, save } from './autosave.js';
import { commit, notebook, subscribe } from '../notebook/document.js';
import { byId, complain, dialog } from '../page/page.js';
import * as storage from './storage.js';

/** @param {storage.Summary} summary */
function row({ id, title, updated }) {
  const item = /** @type {HTMLElement} */ (/** @type {HTMLTemplateElement} */ (byId('recent-row')).content.firstElementChild?.cloneNode(true));
  const [name, when, open, remove] = /** @type {[HTMLInputElement, ...HTMLElement[]]} */ ([...item.children]);
  name.value = title;
  when.textContent = new Date(updated).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' }) + (id === openId() ? ', open now' : '');
  // The click on Open is also what ends a renaming, so it waits for that.
  let renamed = Promise.resolve();
  name.onchange = () => (id === openId() ? commit({ ...notebook, title: name.value }) : (renamed = renameStored(id, name.value).catch(complain)));
  open.onclick = () => renamed.then(() => openStored(id)).then(() => dialog('recent').close(), complain);
  remove.onclick = () => confirm(`Delete “${name.value || 'Untitled'}” from this browser? This cannot be undone.`) && deleteStored(id).then(showRecent, complain);
  return item;
}

/**
 * Finds the latest notebook of a title, passing over those in which only a tab was opened.
 * @param {string} title
 */
async function lastEdited(title) {
  for (const summary of await storage.list()) {
    if (summary.title === title && (await storage.read(summary.id))?.past.length) return summary;
  }
  return undefined;
}

/** A reader who comes back to a lesson or a link gets a fresh copy, and might think their work lost. */
export async function offerEarlierCopy() {
  const earlier = await lastEdited(notebook.title);
  if (!earlier) return;
  const note = byId('earlier-note');
  note.querySelector('a')?.setAttribute('href', `./?n=${earlier.id}`);
  note.hidden = false;
  // It stays through edits, because hiding it would move the figure under the pointer.
  subscribe((edited) => (note.hidden ||= !edited));
}

export async function showRecent() {
  await save();
  const summaries = await storage.list().catch(() => {
    throw new Error('This browser’s storage is blocked, so it keeps no notebooks.');
  });
  const none = Object.assign(document.createElement('li'), { textContent: 'None yet. A notebook is kept from its first edit.' });
  byId('recent-list').replaceChildren(...(summaries.length ? summaries.map(row) : [none]));
  dialog('recent').showModal();
}
