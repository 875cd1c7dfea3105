// The share dialog, and opening a link that holds a notebook.
/** @import {Notebook} from '../types.js' */
import { openCopy } from '../keeping/autosave.js';
import { commit, notebook } from './document.js';
import { byId, copy, dialog, root, toast } from '../page/page.js';
import { parse, patchById } from '../page/patch.js';
import { postForJSON, postForText } from '../page/server.js';

const linkPrefix = '#notebook=';

/**
 * @param {Notebook} shared
 * @param {'' | 'short' | 'embed'} store What to store a snapshot for, if anything.
 */
export async function share(shared, store) {
  patchById(parse(await postForText(`ui/share?${new URLSearchParams({ root: root.href, store })}`, shared)).children);
  byId('guessed').hidden = !shared.cells.some((cell) => cell.guess);
  dialog('share').showModal();
  /** @type {HTMLElement | null} */ (byId('share-body').querySelector('button'))?.focus();
}

/** Hides the answers again, which an author who has tried the questions would otherwise pass on. */
export function shareWithoutGuesses() {
  commit({ ...notebook, cells: notebook.cells.map((cell) => (cell.guess ? { ...cell, guess: undefined } : cell)) });
  return share(notebook, '');
}

/** @param {string} id */
export async function copyField(id) {
  const field = /** @type {HTMLInputElement} */ (byId(id));
  if (await copy(field.value)) return toast('Copied.');
  field.select();
  toast('The browser would not copy it. It is selected: press Ctrl + C.');
}

export const hasLink = () => location.hash.startsWith(linkPrefix);

export async function openLink() {
  const link = location.hash.slice(linkPrefix.length);
  await openCopy(await postForJSON('ui/open?link', link, { patient: true }), false);
}
