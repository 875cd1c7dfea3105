// Remembers how each figure stood when its task was set, so that a copy for students can begin there.
/** @import {Cell, Data, Notebook} from '../types.js' */
import { changeExtras as changeAside, extras as aside } from './extras.js';
import { commit, findCell, future, notebook, onlyCell, past, pruned, subscribe } from '../core/document.js';
import { notebookInPage } from '../core/format.js';
import { request } from '../page/request.js';

/** @param {Cell | undefined} cell */
const hasTasks = (cell) => !!cell?.tasks?.length;

/**
 * @param {Notebook} book
 * @param {string} id
 */
const cellOf = (book, id) => book.cells.find((cell) => cell.id === id);

/** @param {string} id */
const startOf = (id) => aside.starts.find((start) => start.cells[0].id === id);

/**
 * @param {Notebook} book
 * @param {Cell} cell
 */
function setStart(book, cell) {
  changeAside({ starts: [...aside.starts.filter((start) => start.cells[0].id !== cell.id), onlyCell(book, cell)] });
}

/** Notes the starts that are missing from a notebook just opened, as far back as its history goes. */
function noteOpened() {
  const steps = [...past, notebook];
  changeAside({ starts: aside.starts.filter(({ cells }) => steps.some((step) => cellOf(step, cells[0].id))) });
  for (const { id } of notebook.cells.filter((cell) => hasTasks(cell) && !startOf(cell.id))) {
    const first = steps.find((step) => hasTasks(cellOf(step, id))) ?? notebook;
    setStart(first, /** @type {Cell} */ (cellOf(first, id)));
  }
}

/**
 * Only a cell's first task sets its start: later ones, and changes to their bounds, are often made with it solved.
 * @param {Notebook} before
 */
function noteEdited(before) {
  for (const cell of notebook.cells.filter((one) => hasTasks(one) && !hasTasks(cellOf(before, one.id)))) {
    const undone = future.at(-1) === before;
    if (startOf(cell.id) && (undone || !cellOf(before, cell.id))) continue;
    // A duplicate begins where its source began.
    const source = before.cells.find((other) => other.tasks === cell.tasks);
    const start = source && startOf(source.id);
    const old = start?.cells[0];
    if (start && old?.data && cell.data) {
      const data = { ...start.data, [cell.data]: start.data[old.data] };
      setStart({ ...start, data }, { ...old, id: cell.id, data: cell.data });
    } else {
      setStart(notebook, cell);
    }
  }
}

export function watchStarts() {
  let before = notebook;
  noteOpened();
  subscribe((edited) => {
    if (edited) noteEdited(before);
    else noteOpened();
    before = notebook;
  });
}

/**
 * Makes a figure's present state the one that students begin with.
 * @param {string} id
 */
export function startFromHere(id) {
  setStart(notebook, /** @type {Cell} */ (findCell(id)));
  commit(notebook, { quiet: true });
}

/** A lesson that came from a file, or from the first release's storage, was not seen here before it was tried. */
export async function learnLessonStarts() {
  const { lesson } = notebook;
  if (!lesson || aside.origin?.address || aside.startsKnown) return;
  const response = await request(`lessons/${lesson}`).catch(() => null);
  const text = response?.ok && notebookInPage(await response.text());
  if (!text || notebook.lesson !== lesson) return;
  /** @type {Notebook} */
  const original = JSON.parse(text);
  for (const cell of original.cells.filter(hasTasks)) {
    if (findCell(cell.id)?.tasks?.[0]?.text === cell.tasks?.[0].text) setStart(original, cell);
  }
  changeAside({ startsKnown: true });
}

/**
 * Puts a cell's settings back, and keeps what its author has written or chosen to show since.
 * @param {Cell} cell
 * @param {Cell} start
 * @returns {Cell}
 */
const rewound = ({ title, text, tasks, controls, tab, activity }, start) =>
  ({ ...start, title, text, tasks, controls, tab, activity });

/**
 * @param {Data | undefined} data
 * @param {Data} start
 * @returns {Data}
 */
function rewoundData(data, start) {
  if (!data || data.name !== start.name) return start;
  const classes = data.classes?.length === start.classes?.length ? data.classes : start.classes;
  return { ...start, x_label: data.x_label, y_label: data.y_label, classes };
}

/**
 * Returns a notebook without its reader's work. Points that several tasks share begin as the first one had them.
 * @param {Notebook} book
 */
export function cleanCopy(book) {
  /** @type {Map<string, Data>} */
  const data = new Map();
  const cells = book.cells.map((cell) => {
    const start = hasTasks(cell) ? startOf(cell.id) : undefined;
    if (!start) return { ...cell, guess: undefined, chosen: undefined, draft: undefined, revealed: undefined };
    for (const [key, points] of Object.entries(start.data)) {
      if (!data.has(key)) data.set(key, rewoundData(book.data[key], points));
    }
    return rewound(cell, start.cells[0]);
  });
  return pruned({ ...book, author: undefined, cells, data: { ...book.data, ...Object.fromEntries(data) } });
}
