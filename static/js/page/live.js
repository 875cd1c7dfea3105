// The way into a live class. Its scripts are fetched only by a page that starts one, joins one, or is in one.
import { openId } from '../keeping/autosave.js';
import { subscribe } from '../notebook/document.js';
import { complain, preference } from './page.js';

const load = () => import('../class/class.js');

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

export const startClass = async () => (await load()).start();

/** Call this once the page has its notebook. */
export function watchClasses() {
  /** @param {string} [link] */
  const follow = (link) => link && load().then((live) => live.takeOver(link)).catch(complain);
  const resume = () => preference(`class.${openId()}`) && load().then((live) => live.resume()).catch(complain);
  addEventListener('hashchange', () => follow(takePrivateLink()));
  subscribe((edited) => edited || resume());
  if (joinForm) load().then((live) => live.offerToJoin()).catch(complain);
  else if (!follow(linkOnArrival)) resume();
}
