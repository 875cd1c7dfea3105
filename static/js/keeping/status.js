// Says in the header where the open notebook is kept, and asks before its spare goes to a server that is new to it.
import { create } from '../page/dom.js';
import { banner, byId, complain, preference } from '../page/page.js';
import { allowSpare, presentStores, standingOf } from './spares.js';

const words = { new: '', saved: 'Saved', failed: 'Not saved', deleted: 'Deleted; an edit saves it again' };

/** @type {Partial<Record<import('../core/spares.js').Standing, string>>} */
const endings = {
  spared: ', with a spare', foreign: ' only', refused: ' only', unreached: ' only', overtaken: ' only',
};

const question = 'This notebook may come from another server, so it has no spare on this one. ' +
  'A spare brings it back if the browser is erased.';

/** @param {string} id */
function askAboutSpare(id) {
  const declined = `declined.${id}.${presentStores()}`;
  if (preference(declined)) return banner('spare');
  banner('spare', question);
  const notice = byId('banner-spare');
  // The second answer takes the place of Dismiss.
  if (notice.querySelectorAll('button').length === 1) {
    notice.lastElementChild?.replaceWith(/** @type {HTMLTemplateElement} */ (byId('spare-answers')).content.cloneNode(true));
  }
  const [yes, no] = notice.querySelectorAll('button');
  yes.onclick = () => allowSpare(id).catch(complain);
  no.onclick = () => {
    preference(declined, 'yes');
    banner('spare');
  };
}

/**
 * @param {keyof typeof words} state
 * @param {Parameters<typeof standingOf>[0]} [entry] The notebook's, once it is saved.
 */
export function showStatus(state, entry) {
  const standing = entry ? standingOf(entry) : 'off';
  const parts = [words[state], state === 'saved' ? ' in this browser' : '', endings[standing] ?? ''];
  if (byId('saved').textContent !== parts.join('')) {
    // The styles shorten the middle part on a narrow phone.
    byId('saved').replaceChildren(...parts.filter(Boolean).map((textContent) => create('span', { textContent })));
  }
  byId('saved').toggleAttribute('data-spare', standing === 'spared');
  if (entry && standing === 'foreign') askAboutSpare(entry.id);
  else banner('spare');
}
