// The search: it asks the server what matches, and shows what is chosen in the nearest figure that suits it.
/** @import {CellView} from '../cell/cell_view.js' */
import { addCell, addFigure } from '../cell/cells.js';
import { hasFigure } from '../core/slides.js';
import { findAll } from '../page/dom.js';
import { byId, complain, dialog, isTextField, toast, within } from '../page/page.js';
import { postForText } from '../page/server.js';
import { views } from '../page/views.js';

/**
 * @typedef {{type?: string, load?: string, edit?: object, control?: string, show?: string, tab?: string}} Step
 *   See views/search/search.go.
 */

const box = () => /** @type {HTMLInputElement} */ (byId('search-words'));
const results = () => findAll(byId('search-results'), 'a, button');

/** Settles once the list is that of the words in the box. */
let listed = Promise.resolve();

async function list() {
  const query = box().value;
  const markup = query.trim() && await postForText('ui/search', { query });
  if (query !== box().value) return;
  byId('search-results').innerHTML = markup;
  const count = results().length;
  const hint = 'Finds data sets, models, settings, overlays, tabs, exhibits and lessons.';
  byId('search-status').textContent = !query.trim() ? hint : count ? `${count} found.` : `Nothing matches. ${hint}`;
}

export function openSearch() {
  dialog('search').showModal();
  box().focus(); // not by autofocus, which a browser complains of in an embedded cell
  box().select();
  listed = list().catch(complain);
}

/** @param {string} [type] */
function nearestFigure(type) {
  const distance = (/** @type {CellView} */ { slot }) => {
    const { top, bottom } = slot.getBoundingClientRect();
    return bottom === top ? Infinity : Math.max(top - innerHeight / 2, innerHeight / 2 - bottom, 0);
  };
  return [...views.values()].filter(({ cell }) => hasFigure(cell) && (!type || cell.type === type))
    .sort((a, b) => distance(a) - distance(b)).at(0);
}

/**
 * @param {CellView} view
 * @param {string} selector
 */
function showControl(view, selector) {
  const control = view.slot.querySelector(selector);
  if (!control) return toast('This figure does not have that control.');
  control.closest('details')?.toggleAttribute('open', true);
  view.show(selector);
}

/** @param {Step} step */
async function take({ type, load, edit, control, show, tab }) {
  if (load) return void addFigure(type ?? '', { action: 'load', name: load }, nearestFigure());
  const view = nearestFigure(type) ?? await addCell(type ?? 'regression', nearestFigure());
  if (!view) return;
  view.slot.scrollIntoView({ block: view.slot.offsetHeight < innerHeight ? 'nearest' : 'start' });
  view.focus('.plot');
  if (control && (!edit || view.slot.querySelector(control))) return showControl(view, control);
  if (edit) await view.edit(edit);
  if (control) view.whenSettled = () => showControl(view, control);
  if (show) view.set({ 'cell.show': [...new Set([...view.cell.show ?? [], show])] });
  if (tab && tab !== view.cell.tab) view.panel.toggle(tab);
}

/** @param {KeyboardEvent} event */
function keyInDialog(event) {
  const stops = [box(), ...results()];
  const way = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (way) stops.at((stops.indexOf(/** @type {HTMLElement} */ (event.target)) + way) % stops.length)?.focus();
  else if (event.key === 'Enter' && event.target === box()) listed.then(() => results()[0]?.click());
  else return;
  event.preventDefault();
}

export function watchSearch() {
  box().addEventListener('input', () => (listed = list().catch(complain)));
  dialog('search').addEventListener('keydown', keyInDialog);
  dialog('search').addEventListener('click', (event) => {
    const found = within(event, '[data-found]')?.dataset.found;
    if (!found) return;
    dialog('search').close();
    take(JSON.parse(found)).catch(complain);
  });
  document.addEventListener('keydown', (event) => {
    const asks = event.ctrlKey || event.metaKey ? event.key === 'k' : event.key === '/' && !isTextField(event.target);
    // A slide, an embed and a student who follows have no header, and no search.
    if (!asks || document.querySelector('dialog[open]') || !document.querySelector('.bar')?.clientHeight) return;
    event.preventDefault();
    openSearch();
  });
}
