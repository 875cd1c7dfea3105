// "Forget this browser": leaves nothing for the next person at a shared computer, here or on the server.
import { byId, complain, dialog, root, toast } from '../page/page.js';
import { listRecords } from './records.js';
import { forgetSpares, syncSpares } from './spares.js';
import * as storage from './storage.js';

const otherTabs = new BroadcastChannel('marginalia.forget');
/** Tells the page that loads next to say that it is done. */
const justForgotten = 'marginalia.forgotten';
const sparesRemain = 'Your work has been deleted from this browser, but a server that keeps its spares ' +
  'could not be reached. They will be deleted when it next is. To be sure that nobody gets them back, ' +
  'clear this site’s cookies.';

/**
 * Other programs at this address may keep things here too. The theme is nobody's work.
 * @param {Storage} area
 */
function clear(area) {
  for (const key of Object.keys(area)) {
    if (key.startsWith('marginalia.') && key !== 'marginalia.theme') area.removeItem(key);
  }
}

/** @param {boolean} [announce] */
function startAfresh(announce) {
  storage.close();
  document.body.hidden = true;
  // Parts of the page note where they were as it closes. This listener is the last, so it runs after them.
  addEventListener('pagehide', () => {
    clear(sessionStorage);
    if (announce) sessionStorage.setItem(justForgotten, '');
  });
  location.replace(root);
}

async function forget() {
  const everything = [...await storage.listAll(), ...await storage.deletions()];
  await storage.erase();
  const reaching = forgetSpares(everything.flatMap(({ stores }) => stores ?? []));
  clear(localStorage);
  otherTabs.postMessage('');
  const reached = await reaching;
  clear(localStorage);
  if (!reached) alert(sparesRemain);
  startAfresh(reached);
}

/**
 * @param {string} id A paragraph, whose first element has the words for one thing and for several.
 * @param {number} count
 */
function showCount(id, count) {
  const words = /** @type {HTMLElement} */ (byId(id).firstElementChild);
  byId(id).hidden = count === 0;
  words.textContent = count === 1 ? `${words.dataset.one}` : `${count.toLocaleString('en')} ${words.dataset.many}`;
}

/** Says what would be lost, and asks. */
export async function offerToForget() {
  const count = async () => {
    showCount('forget-notebooks', (await storage.list()).length);
    showCount('forget-classes', (await listRecords('class')).length);
  };
  await count();
  syncSpares().then(count).catch(() => {}); // some may still be on their way back from their spares
  const button = /** @type {HTMLButtonElement} */ (byId('forget-now'));
  button.onclick = () => {
    button.disabled = true;
    forget().catch(complain).finally(() => (button.disabled = storage.isClosed()));
  };
  dialog('forget').showModal();
}

export function watchForgetting() {
  otherTabs.onmessage = () => startAfresh();
  try {
    if (sessionStorage.getItem(justForgotten) !== null) toast('Your notebooks and their spares are deleted.');
    sessionStorage.removeItem(justForgotten);
  } catch {
    // Where storage is blocked, there was nothing to forget.
  }
}
