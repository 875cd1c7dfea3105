// Bringing points in from a file or the clipboard, by way of a preview.
/** @import {CellView} from '../cell/cell_view.js' */
import { viewAt, views } from '../page/views.js';
import { dataKeys, keyOf, notebook } from '../core/document.js';
import { byId, complain, dialog, isTextField, limits, toast, within } from '../page/page.js';
import { parse, patchById } from '../page/patch.js';
import { postForText } from '../page/server.js';

let latest = new AbortController();

/**
 * @param {CellView} view
 * @param {File} file
 * @param {string[][]} [choices] Names and values for the query.
 */
export async function preview(view, file, choices = []) {
  if (file.size > limits.file) {
    throw new Error(`${file.name} is larger than the limit of ${limits.file >> 20} MB. The cell keeps its points.`);
  }
  const box = dialog('import');
  if (!box.open) {
    byId('import-body').textContent = `Reading ${file.name}…`;
    box.showModal();
  }
  latest.abort();
  const { signal } = (latest = new AbortController());
  const about = { type: view.cell.type, file: file.name, width: String(byId('import-body').clientWidth) };
  const query = new URLSearchParams([...choices, ...Object.entries({ ...about, ...aboutPoints(view) })]);
  box.onclose = () => box.open || latest.abort();
  box.onchange = (event) => preview(view, file, chosen(event)).catch(complain);
  box.onclick = (event) => adopt(view, within(event, '[data-outcome], [data-join]'));
  // These belong to the last choices.
  for (const button of box.querySelectorAll('[data-outcome], [data-join]')) button.setAttribute('disabled', '');
  box.setAttribute('aria-busy', 'true');
  try {
    patchById(parse(await postForText(`ui/preview?${query}`, file, { signal })).children);
  } catch (error) {
    if (signal.aborted) return;
    box.close();
    throw error;
  } finally {
    if (signal === latest.signal) box.removeAttribute('aria-busy');
  }
  if (choices.length === 0) /** @type {HTMLElement | null} */ (box.querySelector('[data-outcome]'))?.focus();
}

/**
 * Returns the form's choices, less those that the one just changed has made void.
 * @param {Event} event
 */
function chosen(event) {
  const form = /** @type {HTMLFormElement} */ (byId('import-choices'));
  const choices = [...new FormData(form)].map(([key, field]) => [key, String(field)]);
  const { name, value } = /** @type {HTMLSelectElement} */ (event.target);
  if (name === 'sheet') return [[name, value]];
  if (['encoding', 'header', 'across'].includes(name) || (name === 'overrule' && value === 'across')) {
    return choices.filter(([key]) => !['x', 'y', 'class', 'inputs', 'classes', 'positive', 'log', 'alike'].includes(key));
  }
  const newClasses = name === 'class' || (name === 'overrule' && value.includes('class'));
  const everyClass = !form.querySelector('[name=classes]:not(:checked)'); // which other columns may add to
  const isVoid = (/** @type {string[]} */ [key, field]) =>
    (key === 'classes' && (newClasses || everyClass)) ||
    (key === 'positive' && newClasses) ||
    (key === 'log' && field === name) ||
    (key === 'inputs' && field === value && (name === 'x' || name === 'y'));
  // An empty list says that none is ticked, where no list would leave the choice to the reader.
  return [['inputs', ''], ['log', ''], ...choices.filter((choice) => !isVoid(choice))];
}

/**
 * Lists the other cells that use the points in focus.
 * @param {CellView} view
 */
function sharers(view) {
  const key = keyOf(view.cell);
  return notebook.cells.filter((cell) => key !== undefined && cell.id !== view.id && dataKeys(cell).includes(key));
}

/**
 * Describes the points that an import would replace or join. A cell that is yet to be made has none.
 * @param {CellView} view
 */
function aboutPoints(view) {
  if (!view.data) return {};
  const { points, ...own } = view.data;
  // The lists of rows could be too long for an address.
  own.from &&= { ...own.from, changes: undefined, outliers: undefined, tests: undefined };
  return { own: JSON.stringify(own), count: String(points.length), sharers: String(sharers(view).length) };
}

/**
 * Has the cells that share the points choose their automatic settings again, one after another.
 * @param {CellView} view
 * @param {object} edit
 * @param {object} gesture
 */
async function tellSharers(view, edit, gesture) {
  for (const { id } of sharers(view)) await views.get(id)?.edit(edit, { gesture });
}

/**
 * @param {CellView} view
 * @param {HTMLElement | null} button
 */
function adopt(view, button) {
  const outcome = byId('import-body').querySelector('[data-outcome]')?.getAttribute('data-outcome');
  if (!button || !outcome) return;
  const edit = { ...JSON.parse(outcome), name: button.dataset.join };
  const joining = edit.name && byId('import-confirm').dataset.joining;
  if (joining) edit.points = JSON.parse(joining);
  const gesture = {}; // one step of undo
  const afterwards = () => tellSharers(view, { action: 'follow', name: edit.name, to: edit.to }, gesture);
  view.edit(edit, { gesture, afterwards });
  dialog('import').close();
}

/** @param {string} text */
const pasted = (text) => new File([text], 'Pasted table');

/** @param {CellView} view */
export function askForPaste(view) {
  const box = dialog('paste');
  const field = /** @type {HTMLTextAreaElement} */ (box.querySelector('textarea'));
  box.onclick = (event) => {
    if (!within(event, '.primary')) return;
    box.close();
    preview(view, pasted(field.value)).catch(complain);
  };
  box.showModal();
  field.focus();
  field.select();
}

/** @param {Event} event */
function figureCellAt(event) {
  const view = viewAt(event);
  return view?.plot ? view : undefined;
}

/** @param {HTMLElement} [slot] */
function markTarget(slot) {
  for (const other of document.querySelectorAll('.slot')) other.classList.toggle('drop-target', other === slot);
}

/** @param {{isNotebookFile(file: File): boolean, openFiles(files: File[]): Promise<void>}} notebooks What opens those. */
export function watchImports({ isNotebookFile, openFiles }) {
  document.addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    markTarget(figureCellAt(event)?.slot);
  });
  document.addEventListener('dragleave', (event) => event.relatedTarget || markTarget());
  document.addEventListener('drop', (event) => {
    const [view, file] = [figureCellAt(event), event.dataTransfer?.files[0]];
    markTarget();
    if (!file) return;
    event.preventDefault();
    const embedded = 'embed' in byId('notebook').dataset;
    if (isNotebookFile(file) && embedded) toast('To open a notebook, first choose Open in Marginalia.');
    else if (isNotebookFile(file)) openFiles([...event.dataTransfer?.files ?? []]).catch(complain);
    else if (view) preview(view, file).catch(complain);
    else toast('Drop a data file on a regression or SVM cell.');
  });
  document.addEventListener('paste', (event) => {
    const focused = document.activeElement;
    // A click on a figure would drop a point, so pointing at a cell is enough.
    const target = document.querySelector('.slot:hover .plot') ?? focused;
    const slot = /** @type {HTMLElement | null} */ (target?.closest('.slot'));
    const view = views.get(slot?.dataset.id ?? '');
    const text = event.clipboardData?.getData('text/plain');
    if (view?.plot && text && !isTextField(focused)) preview(view, pasted(text)).catch(complain);
  });
}
