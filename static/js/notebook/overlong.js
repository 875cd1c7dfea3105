// Fields with data-limit="N". Nothing typed or pasted past the limit is cut: the notebook holds the start,
// the whole is kept in the extras and stays in its field, and a notice says so until it is short enough.
/** @import {Overlong} from '../core/stored.js' */
/** @import {Notebook} from '../types.js' */
import { extras, changeExtras } from '../keeping/extras.js';
import { viewAt, views } from '../cell/cell_view.js';
import { valueAt } from '../cell/lists.js';
import { changedCell } from '../cell/panes.js';
import { commit, findCell, notebook, stateOf, subscribe, withCell } from './document.js';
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
 * Each step of the history carries its whole texts under this key, so Undo and Redo take them along.
 * A symbol is left out of files, requests and storage.
 */
const wholeTexts = Symbol();
/** @type {Overlong[]} Those of the steps that came from storage, which has one list for all. */
let stored = [];
/** How many texts are remembered for Undo after they have been shortened. */
const mostFormer = 20;

/** @returns {Overlong[]} Newest first. */
const remembered = () => Object(notebook)[wholeTexts] ?? stored;

/** @type {(book: Notebook, texts: Overlong[]) => Notebook} */
const carrying = (book, texts) => ({ ...book, [wholeTexts]: texts });

/** @param {string} id */
function holderOf(id) {
  const cell = findCell(id);
  return cell && stateOf(cell);
}

/** Lists the texts whose start the notebook holds, each with the path that it has now. */
function present() {
  /** @type {Map<string, Overlong>} */
  const found = new Map();
  for (const overlong of remembered()) {
    const [holder, start] = [overlong.cell ? holderOf(overlong.cell) : notebook, startOf(overlong)];
    // An item moves up its list when one before it is removed.
    const position = Number(/\d+/.exec(overlong.path) ?? 0);
    const paths = Array.from({ length: position + 1 }, (_, up) => overlong.path.replace(/\d+/, `${position - up}`));
    const path = holder && paths.find((one) => valueAt(holder, one) === start);
    if (path && !found.has(overlong.cell + path)) found.set(overlong.cell + path, { ...overlong, path });
  }
  return [...found.values()].filter(({ text, limit }) => lengthOf(text) > limit);
}

/** Returns what is worth remembering: the texts that apply, and the latest others. */
const worthKeeping = () => [...present(), ...remembered().slice(0, mostFormer)]
  .filter((one, i, list) => list.findIndex((other) => JSON.stringify(other) === JSON.stringify(one)) === i);

/** @type {WeakMap<object, Overlong[]>} What was remembered before each gesture. */
const atStart = new WeakMap();

/**
 * Makes one edit of a text's start and its whole.
 * One of exactly the limit is remembered too, or an earlier end would come back.
 * @param {Notebook} next
 * @param {Overlong} typed
 * @param {object} gesture
 */
function commitWhole(next, typed, gesture) {
  const earlier = atStart.get(gesture) ?? worthKeeping();
  atStart.set(gesture, earlier);
  commit(carrying(next, lengthOf(typed.text) < typed.limit ? earlier : [typed, ...earlier]), { gesture });
}

/**
 * @param {string} text
 * @param {object} gesture
 */
export function setTitle(text, gesture) {
  const typed = { cell: '', path: 'title', text, limit: limits.name };
  commitWhole({ ...notebook, title: startOf(typed) }, typed, gesture);
}

export const wholeTitle = () => present().find(({ cell }) => !cell)?.text ?? notebook.title;

/**
 * Gives a duplicate the whole texts of its source.
 * @param {{id: string}} source
 * @param {{id: string}} [copy]
 */
export function copyOverlong(source, copy) {
  const texts = present().flatMap((one) => (copy && one.cell === source.id ? { ...one, cell: copy.id } : []));
  if (texts.length) commit(carrying(notebook, [...texts, ...remembered()]), { quiet: true });
}

/** @type {Set<HTMLInputElement>} The fields that show more than the notebook holds. */
let marked = new Set();

/** Puts each whole text in its field, and keeps the server's answers out of there. */
function showWhole() {
  const active = present();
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
  if (lengthOf(entry.text) < entry.limit && !marked.has(field)) return;
  event.stopPropagation();
  const gesture = gestures.get(field) ?? {};
  gestures.set(field, gesture);
  const { cell, sets } = changedCell(view.state, path, startOf(entry));
  commitWhole(withCell(cell, sets), { ...entry, cell: view.id, path }, gesture);
}

/** Call this before anything else listens to the notebook. */
export function watchLimits() {
  document.addEventListener('input', typed, { capture: true });
  // On the window, these come after the controls have let go of the field.
  for (const type of ['change', 'focusout']) {
    addEventListener(type, (event) => {
      gestures.delete(/** @type {Element} */ (event.target));
      showWhole();
    });
  }
  subscribe((edited) => {
    if (!edited) stored = extras.overlong;
    changeExtras({ overlong: remembered() });
    showWhole();
  });
  // An editor that opens has only what the notebook holds.
  new MutationObserver(() => remembered().length && showWhole())
    .observe(byId('cells'), { childList: true, subtree: true });
}
