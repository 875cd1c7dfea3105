// Finds which notebook to show, and starts keeping it.
import { isStored, openCopy, openId, openStored, origin, startAutosave } from './autosave.js';
import { withStarts } from '../cell/steps.js';
import { notebook } from '../core/document.js';
import { linkPrefix, watchEmbed } from './embed.js';
import { watchForgetting } from './forget.js';
import { banner, byId, preference, root, toast } from '../page/page.js';
import { offerEarlierCopy } from './recent.js';
import { rescue } from './rescue.js';
import { postForJSON } from '../page/server.js';
import { afterSync, startSpares } from './spares.js';

const newerCopy = 'The server had a newer spare of a notebook. Both versions are in your recent notebooks.';
const { dataset } = byId('notebook');
const namedId = () => new URLSearchParams(location.search).get('n');

/** @param {Error} error */
const failedToOpen = (error) => banner('open', error.message);

/** Ignores storage that is blocked or broken, which is reported at the first edit. */
const unusable = () => {};

const hasLink = () => location.hash.startsWith(linkPrefix);

async function openLink() {
  const link = location.hash.slice(linkPrefix.length);
  const book = await postForJSON('ui/open?link', link, { patient: true });
  // A link ends in a checksum of all that it holds, so its length and its end tell it from others.
  await openCopy(withStarts(book), false, { address: `#${link.length}.${link.slice(-24)}`, title: book.title });
}

/** Opens what the address names, or else the notebook last worked on. Otherwise the served one stays. */
async function resume() {
  if (hasLink()) {
    await openLink();
    return offerEarlierCopy().catch(unusable);
  }
  const named = namedId();
  if (!named && dataset.address) return offerEarlierCopy().catch(unusable);
  const id = named ?? (new URLSearchParams(location.search).has('example') ? null : preference('last'));
  const opened = id && (await openStored(id).catch((error) => {
    if (!(error instanceof DOMException)) throw error;
  }));
  if (named && !opened) {
    throw new Error('That address names a notebook kept in another browser, or since deleted. ' +
      'To pass a notebook on, use Share.');
  }
}

function ownAddress() {
  // Published sites on one host share their storage, and so do files.
  if (dataset.address) return root.pathname.replace(/\/$/, `/${dataset.address}`);
  // People type short links in either case, and with a slash at the end.
  return location.pathname.slice(root.pathname.length).replace(/\/?(index\.html)?$/, '').toLowerCase();
}

/** Opening a link changes only the address's fragment, so Back loads no page. This reloads if the notebook differs. */
function followHistory() {
  const showsLink = !isStored() && origin?.address.startsWith('#');
  if (!hasLink() && (showsLink || (isStored() && namedId() !== openId()))) location.reload();
}

/** @param {import('./spares.js').Outcome} outcome */
function announceRestored({ restored, newer }) {
  const { length } = restored.filter((summary) => !summary.record);
  const what = length === 1 ? 'notebook is back from its spare' : `${length} notebooks are back from their spares`;
  if (length) toast(`This browser had cleared its storage. Your ${what}.`);
  else if (newer.some((summary) => !summary.record)) toast(newerCopy);
}

/**
 * Resolves once the notebook to show is the open one.
 * @param {() => Promise<void>} beforeOpening Sees the stored notebooks before any of them is upgraded.
 */
export async function startKeeping(beforeOpening) {
  if ('embed' in dataset) return watchEmbed();
  const address = ownAddress();
  watchForgetting();
  afterSync(announceRestored);
  const restored = startSpares(namedId()).then(rescue).catch(unusable);
  startAutosave(restored, { address, title: address && notebook.title });
  await restored;
  await beforeOpening();
  if ('home' in dataset) await resume().catch(failedToOpen);
  else await offerEarlierCopy().catch(unusable);
  addEventListener('hashchange', () => hasLink() && resume().catch(failedToOpen));
  addEventListener('popstate', followHistory);
}
