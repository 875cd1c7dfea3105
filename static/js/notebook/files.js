// Notebooks and results as files.
/** @import {CellView} from '../cell/cell_view.js' */
/** @import {Notebook} from '../types.js' */
import { openCopy } from '../keeping/autosave.js';
import { notebook } from './document.js';
import { fileText } from './format.js';
import { copy, download, limits, toast } from '../page/page.js';
import { postForFile, postForJSON, postForText } from '../page/server.js';

/** @param {File} file */
export const isNotebookFile = (file) => /\.(json|html?)$/i.test(file.name);

/**
 * Opens a notebook's file, or the notebook inside an exported page.
 * @param {File} file
 */
export async function openFile(file) {
  const isPage = /\.html?$/i.test(file.name);
  if (file.size > (isPage ? 12 : 1) * limits.bytes) throw new Error(`${file.name} is larger than a notebook can be (8 MB).`);
  let text = await file.text();
  if (isPage) {
    // Read as text: parsing a stranger's page would try its styles against this one's policy.
    const inside = /<script id="marginalia-notebook"[^>]*>([^<]*)<\/script>/.exec(text);
    if (!inside) throw new Error(`${file.name} is a web page, but not one exported from Marginalia.`);
    text = inside[1];
  }
  await openCopy(await postForJSON('ui/open', text), true);
}

export const downloadNotebook = () => download(new Blob([fileText(notebook)], { type: 'application/json' }), notebook.title, 'json');

export const exportHTML = async () => download(await postForFile('ui/export', notebook), notebook.title, 'html');

/**
 * Returns a notebook of one cell.
 * @param {CellView} view
 * @returns {Notebook}
 */
export const alone = ({ cell, data }) => ({ ...notebook, lesson: undefined, cells: [cell], data: { [cell.data ?? '']: data } });

/** @param {CellView} view */
const nameOf = ({ cell }) => cell.title || `${notebook.title} ${cell.type}`;

/**
 * Downloads a figure at the size that it has on the screen.
 * @param {CellView} view
 * @param {string} panel
 * @param {string} format
 */
export async function exportFigure(view, panel, format) {
  const { width, height } = /** @type {SVGSVGElement} */ (view.slot.querySelector('[data-figure=main]')).viewBox.baseVal;
  const size = panel === 'main' ? { width, height } : { width: view.panel.width };
  const file = await postForFile(`api/v1/figure?format=${format}`, { notebook: alone(view), cell: view.id, panel, ...size });
  download(file, panel === 'main' ? nameOf(view) : `${nameOf(view)} ${panel}`, format);
}

/** @param {CellView} view */
export const exportCSV = async (view) => download(await postForFile('ui/csv', { cell: view.cell, data: view.data }), nameOf(view), 'csv');

/** @param {CellView} view */
export async function copyPython(view) {
  const script = await postForText('ui/python', { cell: view.cell, data: view.data });
  if (await copy(script)) return toast('Copied a scikit-learn script that reproduces this fit.');
  download(new Blob([script]), nameOf(view), 'py');
  toast('The browser would not copy it, so the script was downloaded.');
}
