// Notebooks and results as files.
/** @import {CellView} from '../cell/cell_view.js' */
/** @import {Notebook} from '../types.js' */
import { forServer } from '../core/channel.js';
import { openCopy } from '../keeping/autosave.js';
import { notebook, onlyCell } from '../core/document.js';
import { fileText, notebookInPage } from '../core/format.js';
import { withoutTables } from '../core/tables.js';
import { showDisclosures } from './disclosures.js';
import { preview } from './importing.js';
import { importAsCell } from './open_data.js';
import { definitionsFor } from '../page/maths.js';
import { byId, complain, copy, dialog, download, limits, preference, toast } from '../page/page.js';
import { postForFile, postForJSON, postForText } from '../page/server.js';

/** @param {File} file */
export const isNotebookFile = (file) => /\.(json|html?)$/i.test(file.name);

/** An exported page holds its figures and fonts besides the notebook. */
const pageBytes = 12 * limits.bytes;

/**
 * Reads a notebook's file, or the notebook inside an exported page. Any other file gives nothing.
 * @param {File} file
 */
export async function notebookText(file) {
  const isPage = /\.html?$/i.test(file.name);
  const tooLarge = new Error(`${file.name} is larger than a notebook can be (${limits.bytes >> 20} MB).`);
  if (isPage && file.size > pageBytes) throw tooLarge;
  const text = isPage ? notebookInPage(await file.text()) : await file.slice(0, limits.bytes).text();
  if (text === undefined) throw new Error(`${file.name} is a web page, but not one exported from Marginalia.`);
  // A notebook that is damaged or too new must be called that, so it is known by its mark and not by parsing.
  if (!/"format"\s*:\s*"marginalia"/.test(text)) return undefined;
  if (!isPage && file.size > limits.bytes) throw tooLarge;
  return text;
}

/**
 * Opens a notebook. Any other file is imported as data.
 * @param {File} file
 * @param {CellView} [view] The cell that data goes into; otherwise a new one.
 */
export async function openFile(file, view) {
  const text = await notebookText(file);
  if (text === undefined) return view ? preview(view, file) : importAsCell(file);
  await openCopy(await postForJSON('ui/open', text), true, { address: '', title: file.name });
}

/** @param {Notebook} book */
const fileName = ({ author, title }) => `${author ?? ''} ${title}`;

/** @param {Notebook} book */
export const saveNotebook = (book) =>
  download(new Blob([fileText(book)], { type: 'application/json' }), fileName(book), 'json');

export const downloadNotebook = () => saveNotebook(notebook);

/** Asks for a name first. It goes into the exported page alone, so that a link made later does not carry it. */
export function exportHTML() {
  const name = /** @type {HTMLInputElement} */ (byId('hand-in-name'));
  let exporting = false;
  name.value = notebook.author ?? preference('author') ?? '';
  name.setCustomValidity('');
  byId('hand-in-form').onsubmit = async (event) => {
    event.preventDefault();
    if (exporting) return;
    exporting = true;
    const signed = { ...notebook, author: name.value.trim() || undefined };
    if (!notebook.author) preference('author', name.value.trim());
    try {
      download(await postForFile('ui/export', withoutTables(signed)), fileName(signed), 'html');
      dialog('hand-in').close();
    } catch (error) {
      complain(error);
    }
    exporting = false;
  };
  showDisclosures(byId('hand-in-disclosures'), notebook).catch(complain);
  dialog('hand-in').showModal();
  name.focus();
  name.select();
}

/**
 * Returns a notebook of one cell, with the macros that it needs.
 * @param {CellView} view
 */
export function alone({ cell, slot }) {
  const definitions = definitionsFor(slot);
  return onlyCell(notebook, definitions ? { ...cell, text: `${definitions}\n${cell.text ?? ''}` } : cell);
}

/** @param {CellView} view */
export const nameOf = ({ cell }) => cell.title || `${notebook.title} ${cell.type}`;

/** @param {CellView} view */
export const exportCSV = async (view) =>
  download(await postForFile('ui/csv', forServer(view.state)), nameOf(view), 'csv');

/**
 * Saves a table for a spreadsheet, or copies it for a document.
 * @param {CellView} view
 * @param {DOMStringMap} table What a button of ui.TableExports holds.
 */
export async function exportTable(view, { name, format, text = '' }) {
  if (format !== 'CSV' && await copy(text)) return toast(`Copied the table as ${format}.`);
  // Without a byte-order mark, Excel garbles λ.
  const [start, extension] = format === 'CSV' ? ['\ufeff', 'csv'] : ['', format === 'LaTeX' ? 'tex' : 'md'];
  download(new Blob([start, text]), `${nameOf(view)} ${name}`, extension);
}

/** @param {CellView} view */
export async function copyPython(view) {
  const script = await postForText('ui/python', forServer(view.state));
  if (await copy(script)) return toast('Copied a scikit-learn script that reproduces every fit.');
  download(new Blob([script]), nameOf(view), 'py');
  toast('The browser would not copy it, so the script was downloaded.');
}
