// The way into a live class. Its scripts and styles are fetched only by a page that starts, joins or is in one.
import { openId } from '../keeping/autosave.js';
import { subscribe } from '../core/document.js';
import { allKeys, keyFor } from '../classroom/keys.js';
import { formatVersion } from '../core/fields.js';
import { onRecords } from '../keeping/records.js';
import { complain, preference } from '../page/page.js';
import { create } from '../page/dom.js';

/** @type {Promise<unknown> | undefined} */
let styled;

const fetchStyles = () => new Promise((resolve, reject) => {
  const link = create('link', { rel: 'stylesheet', onload: resolve });
  link.href = new URL('../css/classroom/classroom.css', import.meta.url).href;
  link.onerror = (event) => {
    link.remove();
    styled = undefined;
    reject(event);
  };
  document.head.append(link);
});

/** A class waits for its styles: without them it is a jumble, and a slide shrinks to make room for it. */
async function load() {
  if (!joinForm) styled ??= fetchStyles(); // the form brings them
  const [live] = await Promise.all([import('../classroom/classroom.js'), styled]).catch((cause) => {
    throw new Error('The class could not be loaded. Check the connection, and reload the page.', { cause });
  });
  return live;
}

/** Takes a teacher's private link out of the address, and returns what it held. */
function takePrivateLink() {
  const link = /^#teach=(.*)/.exec(location.hash)?.[1];
  if (link) history.replaceState(null, '', location.pathname + location.search);
  return link;
}

const linkOnArrival = takePrivateLink();

// A code may be typed faster than the class's scripts arrive.
const joinForm = document.getElementById('join');
joinForm?.querySelector('button')?.removeAttribute('disabled');
joinForm?.addEventListener('submit', (event) => {
  event.preventDefault();
  joinForm.dataset.submitted = '';
});

export const startRoom = async () => (await load()).start();
export const listRooms = async () => (await load()).listRooms();

/** Call this before any stored notebook is opened. What fails now is tried again at the next visit. */
export async function upgradeRooms() {
  try {
    for (const key of Object.keys(localStorage).filter((name) => /^marginalia\.(class|seat)\./.test(name))) {
      if (JSON.parse(localStorage[key]).version === formatVersion) continue;
      await (await import('../classroom/classroom.js')).bringUpToDate(key.slice('marginalia.'.length)).catch(() => {});
    }
  } catch {
    // Where storage is blocked, there is nothing to upgrade.
  }
}

async function offerList() {
  document.querySelector('.bar [data-action=classes]')?.toggleAttribute('hidden', !(await allKeys()).length);
}

/** Call this once the page has its notebook. */
export function watchRooms() {
  /** @param {string} [link] */
  const follow = (link) => link && load().then((live) => live.takeOver(link)).catch(complain);
  const resume = async () => (preference(`class.${openId()}`) || (await keyFor(openId()))) &&
    load().then((live) => live.resume()).catch(complain);
  onRecords(offerList);
  offerList();
  addEventListener('hashchange', () => follow(takePrivateLink()));
  subscribe((edited) => edited || resume());
  if (joinForm) load().then((live) => live.offerToJoin()).catch(complain);
  else if (!follow(linkOnArrival)) resume();
}
