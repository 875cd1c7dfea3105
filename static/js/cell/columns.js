// The line of columns over a figure: its typed formulas and filters, and the axes' names, which open its menus.
/** @import {CellView} from './cell_view.js' */
/** @import {Mistake} from './edits.js' */
import { within } from '../page/page.js';
import { inUse } from '../page/patch.js';
import { viewAt } from '../page/views.js';

/**
 * Says what is wrong under the field, and selects it there.
 * @param {HTMLFormElement} form
 * @param {Mistake} [mistake]
 */
function showMistake(form, mistake) {
  const [field, note] = [form.querySelector('input'), form.querySelector('[role=alert]')];
  if (!field || !note) return;
  note.textContent = mistake?.message ?? '';
  form.classList.toggle('mistaken', !!mistake);
  if (!mistake) return;
  // The server counts characters, and a field the units of UTF-16.
  const [from, to] = [mistake.from, mistake.to].map((count) => [...field.value].slice(0, count).join('').length);
  field.focus();
  field.setSelectionRange(from, to);
}

/**
 * Empties a form whose edit has been made, and closes its menu.
 * @param {HTMLFormElement} form
 */
function finish(form) {
  const menu = form.closest('details');
  form.reset();
  inUse.delete(form);
  if (menu?.contains(document.activeElement)) menu.querySelector('summary')?.focus({ preventScroll: true });
  menu?.removeAttribute('open');
}

/** @param {SubmitEvent} event */
function submitted(event) {
  const [view, form] = [viewAt(event), within(event, '[data-formula], [data-filter]')];
  if (!view || !(form instanceof HTMLFormElement)) return;
  event.preventDefault();
  const typed = Object.fromEntries(new FormData(form));
  const edit = form.dataset.formula
    ? { action: 'formula', name: form.dataset.formula, to: typed.formula }
    : { action: 'choose', name: 'where', to: typed };
  inUse.add(form);
  view.edit(edit, { afterwards: () => finish(form), refused: (mistake) => showMistake(form, mistake) });
}

/**
 * What is typed stays through the cell's redrawing, until it is used or its menu closes.
 * @param {Event} event
 */
function typed(event) {
  const form = within(event, '[data-formula], [data-filter]');
  if (!(form instanceof HTMLFormElement)) return;
  inUse.add(form);
  showMistake(form);
}

/** @param {Event} event */
function toggled(event) {
  const [view, menu] = [viewAt(event), /** @type {Element} */ (event.target)];
  if (!view || !menu.matches('[data-choice]:not([open])')) return;
  for (const form of menu.querySelectorAll('form')) inUse.delete(form);
  if (view.slot.dataset.atAxis === menu.getAttribute('data-choice')) delete view.slot.dataset.atAxis;
}

/**
 * Opens an axis's menu beside its name.
 * @param {CellView} view
 * @param {HTMLElement} name
 */
function openAtAxis(view, name) {
  const menu = view.slot.querySelector(`[data-choice="${name.dataset.axis}"]`);
  // The menu is that of the pane in focus, so the click that chooses a pane does no more.
  if (!(menu instanceof HTMLDetailsElement) || view.focusPane(name)) return;
  view.slot.dataset.atAxis = name.dataset.axis;
  menu.open = true;
  menu.querySelector('summary')?.focus({ preventScroll: true });
}

export function watchColumns() {
  document.addEventListener('submit', submitted);
  document.addEventListener('input', typed);
  document.addEventListener('toggle', toggled, true);
  document.addEventListener('click', (event) => {
    const [view, name] = [viewAt(event), within(event, '[data-axis]')];
    if (view && name) openAtAxis(view, name);
  });
}
