// The share dialog, and opening a link that holds a notebook.
/** @import {Notebook} from './types.js' */
import { openCopy } from './autosave.js';
import { byId, copy, dialog, root, toast } from './page.js';
import { parse, patchById } from './patch.js';
import { postForJSON, postForText } from './server.js';

const linkPrefix = '#notebook=';

/**
 * @param {Notebook} notebook
 * @param {'' | 'short' | 'embed'} store What to store a snapshot for, if anything.
 */
export async function share(notebook, store) {
  patchById(parse(await postForText(`ui/share?${new URLSearchParams({ root: root.href, store })}`, notebook)).children);
  dialog('share').showModal();
  /** @type {HTMLElement | null} */ (byId('share-body').querySelector('button'))?.focus();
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
