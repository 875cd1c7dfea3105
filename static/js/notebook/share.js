// The share dialog.
/** @import {Cell, Notebook} from '../types.js' */
import { notebook } from '../core/document.js';
import { withoutTables } from '../core/tables.js';
import { showDisclosures } from './disclosures.js';
import { saveNotebook } from './files.js';
import { byId, complain, copy, dialog, root, toast, within } from '../page/page.js';
import { parse, patchById } from '../page/patch.js';
import { postForJSON, postForText } from '../page/server.js';
import { learnLessonStarts, startFromHere } from '../cell/steps.js';
import { cleanCopy, hasLeftStart, hasSeveralSteps } from '../core/steps.js';

/** Counts requests, so that a slow answer cannot show the links of the other kind of copy. */
let asked = 0;

/** @param {Cell} cell */
function rewoundRow(cell) {
  const { id, title, tasks } = cell;
  const template = /** @type {HTMLTemplateElement} */ (byId('rewound-row'));
  const row = /** @type {HTMLElement} */ (template.content.firstElementChild?.cloneNode(true));
  const number = notebook.cells.findIndex((one) => one.id === id) + 1;
  row.children[0].textContent = title || tasks?.[0]?.text || `Cell ${number}`;
  if (hasSeveralSteps(cell)) row.children[1].setAttribute('hidden', '');
  /** @type {HTMLElement} */ (row.children[1]).dataset.start = id;
  return row;
}

/**
 * Offers a clean copy where it would differ, and returns the copy that is chosen.
 * @param {Notebook} book
 */
function chooseCopy(book) {
  const changed = book.cells.filter((cell) => hasLeftStart(book, cell));
  const answered = book.cells.some(({ guess, chosen, draft }) => guess || chosen || draft);
  const wanted = /** @type {HTMLInputElement} */ (byId('clean-copy')).checked;
  byId('which-copy').hidden = changed.length === 0 && !answered && !book.author;
  byId('clean-details').hidden = !wanted;
  byId('rewound').replaceChildren(...changed.map(rewoundRow));
  return wanted ? cleanCopy(book) : book;
}

/**
 * @param {() => Notebook} source Gives what is shared, as it is now.
 * @param {'' | 'short' | 'embed'} store What to store a snapshot for, if anything.
 */
export async function share(source, store) {
  const turn = ++asked;
  // An embed is for other readers, so it begins at its start unless that is turned down.
  if (store === 'embed' && !dialog('share').open) /** @type {HTMLInputElement} */ (byId('clean-copy')).checked = true;
  await learnLessonStarts();
  const shared = chooseCopy(source());
  const choice = byId('which-copy');
  const again = () => {
    byId('share-body').replaceChildren(); // its links are those of the other copy
    share(source, store === 'embed' ? store : '').catch(complain);
  };
  choice.onchange = again;
  choice.onclick = (event) => {
    if (within(event, '#download-clean')) {
      postForJSON('ui/shared', withoutTables(shared)).then(saveNotebook, complain);
    }
    const id = within(event, '[data-start]')?.dataset.start;
    if (!id || event.detail > 1) return;
    startFromHere(id);
    byId('clean-copy').focus();
    again();
  };
  const [html] = await Promise.all([
    postForText(`ui/share?${new URLSearchParams({ root: root.href, store })}`, withoutTables(shared)),
    showDisclosures(byId('share-disclosures'), shared, again),
  ]);
  if (turn !== asked) return;
  patchById(parse(html).children);
  const choosing = dialog('share').open && store !== 'short';
  if (!dialog('share').open) dialog('share').showModal();
  if (!choosing) byId('share-body').querySelector('button')?.focus();
}

/** @param {string} id */
export async function copyField(id) {
  const field = /** @type {HTMLInputElement} */ (byId(id));
  if (await copy(field.value)) return toast('Copied.');
  field.select();
  toast('The browser would not copy it. It is selected: press Ctrl + C.');
}
