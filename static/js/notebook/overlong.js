// Fields with data-limit="N". Nothing typed or pasted past the limit is cut: the notebook holds the start,
// the whole is kept aside and stays in its field, and a notice says so until it is short enough.
/** @import {Overlong} from '../keeping/aside.js' */
import { aside, changeAside } from '../keeping/aside.js';
import { viewAt, views } from '../cell/cell_view.js';
import { commit, notebook, subscribe } from './document.js';
import { banner, byId, limits, within } from '../page/page.js';
import { inUse } from '../page/patch.js';

/** The server counts code points. */
const lengthOf = (/** @type {string} */ text) => [...text].length;

/** @param {{text: string, limit: number}} overlong */
const startOf = ({ text, limit }) => [...text].slice(0, limit).join('');

/** @param {{text: string, limit: number}} overlong */
function excess({ text, limit }) {
  const over = lengthOf(text) - limit;
  const characters = over === 1 ? 'character' : 'characters';
  return `${over.toLocaleString('en')} ${characters} past the limit of ${limit.toLocaleString('en')}`;
}

/**
 * What is kept aside counts only while the notebook holds its start, so Undo and Redo take it along.
 * @param {Overlong} overlong
 */
function applies(overlong) {
  const holder = overlong.cell ? views.get(overlong.cell) : notebook;
  return overlong.path.split('.').reduce((/** @type {any} */ at, key) => at?.[key], holder) === startOf(overlong);
}

/**
 * Keeps a text aside if it is too long, and returns what the notebook can hold of it.
 * @param {Overlong} typed
 */
function fitted(typed) {
  const others = aside.overlong.filter(({ cell, path }) => cell !== typed.cell || path !== typed.path);
  changeAside({ overlong: lengthOf(typed.text) > typed.limit ? [...others, typed] : others });
  return startOf(typed);
}

/** @param {string} text */
export const fittedTitle = (text) => fitted({ cell: '', path: 'title', text, limit: limits.name });

export const wholeTitle = () => aside.overlong.find((one) => !one.cell && applies(one))?.text ?? notebook.title;

/** @type {Set<HTMLInputElement>} The fields that show more than the notebook holds. */
let marked = new Set();

/** Puts each whole text in its field, and keeps the server's answers out of there. */
function showWhole() {
  if (aside.overlong.length + marked.size === 0) return banner('overlong');
  const active = aside.overlong.filter(applies);
  const earlier = marked;
  marked = new Set();
  for (const overlong of active) {
    /** @type {HTMLInputElement | null | undefined} */
    const field = views.get(overlong.cell)?.slot.querySelector(`[data-bind="${overlong.path}"]`);
    if (!field) continue;
    if (field.value !== overlong.text) field.value = overlong.text;
    field.setCustomValidity(`This is ${excess(overlong)}.`);
    field.setAttribute('aria-invalid', 'true');
    inUse.add(field);
    marked.add(field);
  }
  for (const field of [...earlier].filter((one) => !marked.has(one))) {
    field.setCustomValidity('');
    field.removeAttribute('aria-invalid');
    if (field !== document.activeElement) inUse.delete(field);
  }
  const [first] = active;
  const at = notebook.cells.findIndex(({ id }) => id === first?.cell);
  banner('overlong', first && `${at < 0 ? 'The title' : `A text in cell ${at + 1}`} is ${excess(first)}. ` +
    'All of it is kept where you typed it, but the end is left out of the notebook until you shorten it.');
}

/** @type {WeakMap<Element, object>} */
const gestures = new WeakMap();

/** @param {Event} event */
function typed(event) {
  const field = /** @type {HTMLInputElement | null} */ (within(event, '[data-limit]'));
  if (!field) return;
  const [view, path] = [viewAt(event), field.dataset.bind];
  const entry = { text: field.value, limit: Number(field.dataset.limit) };
  const tooLong = lengthOf(entry.text) > entry.limit;
  if (!view || !path) {
    field.setCustomValidity(tooLong ? `This is ${excess(entry)}.` : '');
    if (tooLong) field.reportValidity();
    return;
  }
  if (!tooLong && !marked.has(field)) return;
  event.stopPropagation();
  if (!gestures.has(field)) gestures.set(field, {});
  const before = notebook;
  view.set({ [path]: fitted({ ...entry, cell: view.id, path }) }, { gesture: gestures.get(field) });
  if (notebook === before) commit(notebook, { quiet: true }); // only the end has changed, and must be saved too
}

export function watchLimits() {
  document.addEventListener('input', typed, { capture: true });
  // On the window, these come after the controls have let go of the field.
  for (const type of ['change', 'focusout']) {
    addEventListener(type, (event) => {
      gestures.delete(/** @type {Element} */ (event.target));
      showWhole();
    });
  }
  subscribe(showWhole);
  // An editor that opens has only what the notebook holds.
  new MutationObserver(() => aside.overlong.length && showWhole())
    .observe(byId('cells'), { childList: true, subtree: true });
}
