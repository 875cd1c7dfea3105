// An embed stores nothing, so its edits go to Marginalia inside the link that opens it.
import { notebook, subscribe } from '../core/document.js';
import { byId, complain, root } from '../page/page.js';
import { postForJSON } from '../page/server.js';

export const linkPrefix = '#notebook=';

/** The link is packed once edits have paused for this many milliseconds. */
const pause = 400;

export function watchEmbed() {
  const link = /** @type {HTMLAnchorElement} */ (byId('open-embed'));
  let linked = notebook;
  let timer = 0;
  async function pack() {
    const book = notebook;
    const address = root.href + linkPrefix + (await postForJSON('ui/link', book));
    if (book === notebook) [link.href, linked] = [address, book];
    return address;
  }
  subscribe(() => {
    clearTimeout(timer);
    timer = setTimeout(() => pack().catch(() => {}), pause); // a click tries again
  });
  link.onclick = link.onauxclick = (event) => {
    if (linked === notebook || event.button > 1) return;
    event.preventDefault();
    const tab = open(); // browsers allow this only during the click
    if (!tab) return complain('The browser blocked the new tab. Try again in a moment.');
    tab.opener = null;
    pack().then((address) => tab.location.replace(address), (error) => {
      tab.close();
      complain(error);
    });
  };
}
