// Texts past their limits. The notebook holds the start of each, and the whole is remembered beside it.
/** @import {Overlong} from './stored.js' */
/** @import {Notebook} from '../types.js' */
import { commit, findCell, notebook, stateOf, valueAt, withCell } from './document.js';
import { alike, changedCell } from './lists.js';

/** The server counts code points. */
export const lengthOf = (/** @type {string} */ text) => [...text].length;

/** @param {{text: string, limit: number}} overlong */
const startOf = ({ text, limit }) => [...text].slice(0, limit).join('');

/**
 * Each step of the history carries its whole texts under this key, so Undo and Redo take them along.
 * A symbol is left out of files, requests and storage.
 */
const wholeTexts = Symbol();
/** @type {Overlong[]} The whole texts of the steps that were loaded from storage, which keeps one list for them all. */
let stored = [];

/** @param {Overlong[]} texts */
export const rememberStored = (texts) => void (stored = texts);

/** How many texts are remembered for Undo after they have been shortened. */
const mostFormer = 20;

/** @returns {Overlong[]} Newest first. */
export const remembered = () => Object(notebook)[wholeTexts] ?? stored;

/** @type {(book: Notebook, texts: Overlong[]) => Notebook} */
const carrying = (book, texts) => ({ ...book, [wholeTexts]: texts });

/** @param {string} id */
function stateWithId(id) {
  const cell = findCell(id);
  return cell && stateOf(cell);
}

/** Lists the texts whose start the notebook holds, each with the path that it has now. */
export function present() {
  /** @type {Map<string, Overlong>} */
  const found = new Map();
  for (const overlong of remembered()) {
    const [holder, start] = [overlong.cell ? stateWithId(overlong.cell) : notebook, startOf(overlong)];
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
  .filter((one, i, list) => list.findIndex((other) => alike(other, one)) === i);

/** @type {WeakMap<object, Overlong[]>} What was remembered before each gesture. */
const atStart = new WeakMap();

/**
 * Makes one edit of a text's start and its whole.
 * One of exactly the limit is remembered too, or an earlier end would come back.
 * @param {Overlong} typed
 * @param {object} gesture
 */
export function setWhole(typed, gesture) {
  const state = stateWithId(typed.cell);
  const edited = state && changedCell(state, typed.path, startOf(typed));
  const next = edited ? withCell(edited.cell, edited.sets) : { ...notebook, title: startOf(typed) };
  const earlier = atStart.get(gesture) ?? worthKeeping();
  atStart.set(gesture, earlier);
  commit(carrying(next, lengthOf(typed.text) < typed.limit ? earlier : [typed, ...earlier]), { gesture });
}

export const wholeTitle = () => present().find(({ cell }) => !cell)?.text ?? notebook.title;

/**
 * Gives a duplicate the whole texts of its source.
 * @param {string} source
 * @param {string} copy
 */
export function copyOverlong(source, copy) {
  const texts = present().flatMap((one) => (one.cell === source ? { ...one, cell: copy } : []));
  if (texts.length) commit(carrying(notebook, [...texts, ...remembered()]), { quiet: true });
}
