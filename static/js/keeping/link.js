// Opens a link that holds a notebook.
/** @import {Notebook} from '../types.js' */
import { withStarts } from '../cell/steps.js';
import { postForJSON } from '../page/server.js';
import { openCopy } from './autosave.js';

export const linkPrefix = '#notebook=';

export const hasLink = () => location.hash.startsWith(linkPrefix);

export async function openLink() {
  const link = location.hash.slice(linkPrefix.length);
  /** @type {Notebook} */
  const book = await postForJSON('ui/open?link', link, { patient: true });
  // A link ends in a checksum of all that it holds, so its length and its end tell it from others.
  await openCopy(withStarts(book), false, { address: `#${link.length}.${link.slice(-24)}`, title: book.title });
}
