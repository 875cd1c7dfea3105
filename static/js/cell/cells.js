// The list of cells: adding, copying, moving and deleting them, and keeping the page in step.
/** @import {Cell, Sets} from '../types.js' */
/** @import {Manner} from '../core/document.js' */
import { withKeys, withStartsFollowing } from '../core/steps.js';
import { CellView } from './cell_view.js';
import { views } from '../page/views.js';
import { commit, dataKeys, notebook, withCell } from '../core/document.js';
import { typesetWritten } from '../page/maths.js';
import { copyOverlong } from '../core/overlong.js';
import { unlinked } from '../core/linked.js';
import { byId, randomId, toast } from '../page/page.js';
import { showSlides } from './slides.js';
import { create } from '../page/dom.js';

/** Gives every cell a view in its place on the page, and drops the views of cells that are gone. */
export function showCells() {
  const list = byId('cells');
  const ids = new Set(notebook.cells.map((cell) => cell.id));
  const order = () => [...list.children].map((slot) => slot.getAttribute('data-id')).join();
  const before = order();
  for (const view of views.values()) {
    if (!ids.has(view.id)) view.close();
  }
  notebook.cells.forEach((cell, i) => {
    const known = views.get(cell.id);
    const there = /** @type {HTMLElement | null} */ (list.children[i]);
    const slot = known?.slot ?? (there?.dataset.id === cell.id ? there : newSlot(cell));
    if (slot !== there) list.insertBefore(slot, there ?? null);
    if (known) known.refresh();
    else views.set(cell.id, new CellView(cell, slot));
  });
  if (order() !== before) typesetWritten(); // macros may have moved or gone
  showSlides();
}

/** Empties the page for another notebook, whose cells may have the same ids. */
export function clearCells() {
  for (const view of views.values()) view.close();
  byId('cells').replaceChildren();
}

/** @param {Cell} cell */
function newSlot(cell) {
  const slot = create('div', { className: 'slot' });
  Object.assign(slot.dataset, { id: cell.id, type: cell.type });
  return slot;
}

/**
 * @param {CellView | undefined} after
 * @param {Cell} cell
 * @param {Sets} sets
 * @param {Manner} [manner]
 */
function insert(after, cell, sets, manner) {
  const at = after ? notebook.cells.indexOf(after.cell) + 1 : notebook.cells.length;
  commit({ ...notebook, cells: notebook.cells.toSpliced(at, 0, cell), data: { ...notebook.data, ...sets } }, manner);
  const view = views.get(cell.id);
  if (!view) return undefined;
  view.whenSettled = () => {
    view.slot.scrollIntoView({ block: 'nearest' });
    view.focus(view.screen.editing ? 'textarea' : view.plot ? '.plot' : 'summary');
  };
  return view;
}

/**
 * @param {string} type
 * @param {CellView} [after]
 */
export function addCell(type, after) {
  const source = { regression: 'line', svm: 'overlapping' }[type];
  if (source) return addFigure(type, { action: 'load', name: source }, after);
  insert(after, { id: randomId(), type }, {})?.set({ 'screen.editing': true });
  return undefined;
}

/**
 * @param {string} type
 * @param {object} edit What gives it its points.
 * @param {CellView} [after]
 */
export function addFigure(type, edit, after) {
  const [id, manner] = [randomId(), { gesture: {} }];
  const view = insert(after, { id, type, data: id }, { [id]: { points: [] } }, manner);
  return view?.edit(edit, manner).then(() => view);
}

/**
 * @param {CellView} view
 * @param {boolean} sharePoints
 */
export function duplicate(view, sharePoints) {
  const { cell, sets } = view.state;
  const id = randomId();
  const figures = [cell, ...(cell.steps ?? []).map(({ figure }) => figure)];
  const own = sharePoints ? [] : figures.flatMap(dataKeys);
  const keys = new Map(own.map((key) => [key, key === cell.data ? id : randomId()]));
  const copy = { ...withKeys(cell, (key) => keys.get(key) ?? key), id };
  const copies = Object.fromEntries([...keys]
    .flatMap(([key, fresh]) => (sets[key] ? [[fresh, unlinked(sets[key])]] : [])));
  if (insert(view, copy, copies)) copyOverlong(cell.id, id);
}

/**
 * Moves a figure's open tab into a cell of its own, under the figure.
 * @param {CellView} view
 */
export function keepTab(view) {
  const kept = insert(view, { id: randomId(), type: 'tab', of: view.id, tab: view.cell.tab }, {});
  kept?.panel.introduce();
  if (kept) view.set({ 'cell.tab': null }, { quiet: true });
}

/**
 * @param {CellView} view
 * @param {number} step
 */
export function moveCell(view, step) {
  const at = notebook.cells.indexOf(view.cell);
  if (!notebook.cells[at + step]) return;
  commit({ ...notebook, cells: notebook.cells.toSpliced(at, 1).toSpliced(at + step, 0, view.cell) });
  view.slot.scrollIntoView({ block: 'nearest' });
  view.focus('.cell-menu summary');
}

/** @param {CellView} view */
export function deleteCell(view) {
  const at = notebook.cells.indexOf(view.cell);
  commit({ ...notebook, cells: notebook.cells.filter(({ id, of }) => id !== view.id && of !== view.id) });
  const neighbour = views.get((notebook.cells[at] ?? notebook.cells.at(-1))?.id ?? '');
  neighbour?.focus('.cell-menu summary');
  toast('Cell deleted. Undo brings it back.');
}

/**
 * Switches a cell to another cell's points, or with no key to a copy of its present ones.
 * @param {CellView} view
 * @param {string} key
 */
export function usePoints(view, key) {
  const data = key || randomId();
  const next = withCell({ ...view.cell, data }, key ? {} : { [data]: unlinked(view.home) });
  if (!commit(withStartsFollowing(notebook, next))) view.channel.repeat();
}

/** @param {CellView} view */
export function toggleEditor(view) {
  const editing = !view.screen.editing;
  view.whenSettled = () => view.focus(editing ? '.editor :is(input, textarea)' : '.cell-menu summary');
  view.set({ 'screen.editing': editing });
}
