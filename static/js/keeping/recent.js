// The list of notebooks kept in this browser.
import { aside } from './aside.js';
import { deleteStored, openId, openStored, renameStored, save } from './autosave.js';
import { commit, notebook, subscribe } from '../notebook/document.js';
import { byId, complain, dialog } from '../page/page.js';
import { allowSpare, sparesAreKept, standingOf } from './spares.js';
import * as storage from './storage.js';
import { isCopyOf, progressOf } from './summary.js';

/**
 * @param {number} count
 * @param {string} thing
 */
const counted = (count, thing) => `${count.toLocaleString('en')} ${thing}${count === 1 ? '' : 's'}`;

/** @type {Partial<Record<import('../core/spares.js').Standing, string>>} */
const spareNotes = {
  foreign: 'not made with this server, so it has no spare here',
  refused: 'no up-to-date spare: the server could not keep it',
  unreached: 'no up-to-date spare: the server cannot be reached',
  overtaken: 'its spare is of a newer version, which is in this list too',
};

/** @param {storage.Summary} summary */
function whereFrom({ origin, outline, title }) {
  if (!origin?.address && !origin?.title) return outline?.lesson ? 'Copy of a lesson' : '';
  const name = origin.title && origin.title !== title ? ` “${origin.title}”` : '';
  if (!origin.address) return `From the file${name}`;
  if (origin.address.startsWith('#')) return `From a link${name && ` to${name}`}`;
  return `${origin.address.startsWith('lessons/') ? 'Copy of the lesson' : `From ${origin.address}`}${name}`;
}

/**
 * Says what tells a notebook from others of its title.
 * @param {storage.Summary} summary
 * @param {storage.Summary[]} all
 */
function describe(summary, all) {
  const { id, title, updated, outline } = summary;
  const { done, total } = progressOf(summary);
  const namesakes = all.filter((other) => other.title === title && other !== summary);
  const sameMinute = namesakes.some((other) => Math.abs(other.updated - updated) < 60_000);
  const opensOtherwise = namesakes.some((other) => other.outline?.opening !== outline?.opening);
  return [
    new Date(updated).toLocaleString([], { dateStyle: 'medium', timeStyle: sameMinute ? 'medium' : 'short' }),
    id === openId() && 'open now',
    whereFrom(summary),
    total > 0 && `${done} of ${total} done`,
    outline && `${counted(outline.cells, 'cell')}, ${counted(outline.points, 'point')}`,
    opensOtherwise && outline?.opening && `“${outline.opening}…”`,
    spareNotes[standingOf(summary)],
  ].filter(Boolean).join(' · ');
}

/**
 * @param {storage.Summary} summary
 * @param {storage.Summary[]} all
 */
function row(summary, all) {
  const { id, title } = summary;
  const template = /** @type {HTMLTemplateElement} */ (byId('recent-row'));
  const item = /** @type {HTMLElement} */ (template.content.firstElementChild?.cloneNode(true));
  const [name, open, remove, about, allow] = /** @type {[HTMLInputElement, ...HTMLElement[]]} */ ([...item.children]);
  name.value = title;
  about.textContent = describe(summary, all);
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
 * The first release kept no origin. Its copy of a link began with the title and the words that are showing now.
 * @param {storage.Summary} summary
 */
async function beganAsThis({ id }) {
  const stored = await storage.read(id);
  const first = stored?.past[0];
  return first?.title === notebook.title && notebook.cells.every((cell) =>
    first.cells.some((other) => other.id === cell.id && (other.text ?? '') === (cell.text ?? '')));
}

/** Finds the latest copy of what is showing, passing over those in which only a tab was opened. */
async function earlierCopy() {
  const address = aside.origin?.address ?? '';
  for (const summary of await storage.list()) {
    if (!summary.outline?.worked) continue;
    if (isCopyOf(summary, address) || (!summary.origin && (await beganAsThis(summary)))) return summary;
  }
  return undefined;
}

/** A reader who comes back to a lesson or a link gets a fresh copy, and might think their work lost. */
export async function offerEarlierCopy() {
  const earlier = await earlierCopy();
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
  const none = document.createElement('li');
  none.textContent = 'None yet. A notebook is kept from its first edit.';
  byId('recent-list').replaceChildren(...(summaries.length ? summaries.map((one) => row(one, summaries)) : [none]));
  byId('spares-note').hidden = !sparesAreKept();
  dialog('recent').showModal();
}
