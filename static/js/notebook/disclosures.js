// Tells, in a dialog, what others will get of the user's own tables. The server decides: see sharing.go there.
/** @import {Notebook} from '../types.js' */
import { commit, notebook } from '../core/document.js';
import { withoutTables } from '../core/tables.js';
import { byId, complain, dialog, within } from '../page/page.js';
import { parse } from '../page/patch.js';
import { postForText } from '../page/server.js';

/**
 * @param {Notebook} book
 * @param {string[]} keys
 * @param {boolean} on
 * @returns {Notebook}
 */
function withNamesShared(book, keys, on) {
  const data = Object.entries(book.data).map(([key, set]) =>
    [key, set.from && keys.includes(key) ? { ...set, from: { ...set.from, share_names: on || undefined } } : set]);
  return { ...book, data: Object.fromEntries(data) };
}

/** @type {WeakMap<HTMLElement, Notebook>} What each list was last asked for. */
const asked = new WeakMap();

/**
 * @param {HTMLElement} list
 * @param {Notebook} book
 * @param {() => void} [ticked] Hears that the names were let in or kept back. By default the list is shown again.
 */
export async function showDisclosures(list, book, ticked) {
  asked.set(list, book);
  list.onchange = (event) => {
    const [keys, { checked }] = [Object.keys(book.data), /** @type {HTMLInputElement} */ (event.target)];
    const tick = (/** @type {Notebook} */ copy) => withNamesShared(copy, keys, checked);
    commit(tick(notebook));
    if (ticked) ticked();
    else showDisclosures(list, tick(book)).catch(complain);
  };
  const hasTables = Object.values(book.data).some(({ from }) => from);
  const html = hasTables ? await postForText('ui/disclosures', withoutTables(book)) : '';
  if (asked.get(list) !== book) return;
  const focused = list.contains(document.activeElement);
  list.replaceChildren(...parse(html).children);
  if (focused) list.querySelector('input')?.focus();
}

/**
 * Shows what students would get of the user's own tables, if there are any, and waits for their word.
 * @param {Notebook} book
 * @returns {Promise<boolean>}
 */
export async function agreesToShare(book) {
  const [box, list] = [dialog('class-data'), byId('class-disclosures')];
  await showDisclosures(list, book);
  if (!list.hasChildNodes()) return true;
  box.returnValue = '';
  box.onclick = (event) => within(event, '.primary') && box.close('agreed');
  box.showModal();
  return new Promise((resolve) => {
    box.onclose = () => resolve(box.returnValue === 'agreed');
  });
}
