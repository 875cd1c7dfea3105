// What each data-action does.
/** @import {CellView} from '../cell/cell_view.js' */
import { stepActions } from '../cell/steps.js';
import { openCopy } from '../keeping/autosave.js';
import { aimAt } from '../page/aim.js';
import { viewAt, views } from '../page/views.js';
import { addCell, deleteCell, duplicate, keepTab, moveCell, toggleEditor, usePoints } from '../cell/cells.js';
import { undoAmong } from '../cell/edits.js';
import { notebook, redo } from '../core/document.js';
import {
  alone, copyPython, downloadNotebook, exportCSV, exportHTML, exportTable,
} from '../notebook/files.js';
import { exportFigure, exportNotebook } from '../notebook/exporting.js';
import { Frame, clamp } from '../figure/frame.js';
import { askForPaste, preview } from '../notebook/importing.js';
import { listRooms, startRoom } from './live.js';
import { complain, dialog, isTextField, pickFile, preference, within } from '../page/page.js';
import { askToPredict } from '../notebook/predict.js';
import { inUse } from '../page/patch.js';
import { insertNumber } from '../cell/live_numbers.js';
import { addNote, tieNote } from '../cell/notes.js';
import { openFiles } from '../notebook/results.js';
import { play } from '../cell/player.js';
import { atMeans } from '../core/inputs.js';
import { clearPoints, newPoint, zoom } from '../figure/points.js';
import { openSearch } from './search.js';
import { advance, toggleControls, togglePresenting } from './present.js';
import { offerToForget } from '../keeping/forget.js';
import { showRecent } from '../keeping/recent.js';
import { showAnswer, toggleBeside } from '../cell/slides.js';
import { copyField, share } from '../notebook/share.js';

const undo = () => undoAmong([...views.values()].map((view) => view.edits));

/** @type {Record<string, (control: HTMLElement, view?: CellView) => unknown>} */
const pageActions = {
  undo,
  redo,
  add: (control, view) => addCell(control.dataset.type ?? '', view),
  new: () => openCopy({ format: notebook.format, version: notebook.version, title: '', cells: [], data: {} }, true),
  recent: showRecent,
  forget: offerToForget,
  open: () => pickFile('', (_first, files) => openFiles(files), true),
  download: downloadNotebook,
  'export-html': exportHTML,
  'export-slides': () => exportNotebook('pdf'),
  'export-jupyter': () => exportNotebook('ipynb'),
  print: () => print(),
  search: openSearch,
  theme: switchTheme,
  keys: () => dialog('keys').showModal(),
  share: () => share(() => notebook, ''),
  'short-link': () => share(() => notebook, 'short'),
  copy: (control) => copyField(control.dataset.from ?? ''),
  'start-class': startRoom,
  classes: listRooms,
  present: togglePresenting,
  'all-controls': toggleControls,
  'previous-slide': () => advance(-1),
  'next-slide': () => advance(1),
};

/** @type {Record<string, (view: CellView, control: HTMLElement) => unknown>} */
const cellActions = {
  ...stepActions,
  edit: toggleEditor,
  beside: toggleBeside,
  'add-note': addNote,
  'tie-note': tieNote,
  'insert-number': insertNumber,
  'show-answer': showAnswer,
  duplicate: (view) => duplicate(view, false),
  compare: (view) => duplicate(view, true),
  'move-up': (view) => moveCell(view, -1),
  'move-down': (view) => moveCell(view, 1),
  delete: deleteCell,
  'use-points': (view, control) => usePoints(view, /** @type {HTMLSelectElement} */ (control).value),
  import: (view) => pickFile('', (file) => preview(view, file)),
  paste: askForPaste,
  clear: clearPoints,
  'zoom-in': (view) => zoom(view, 0.8),
  'zoom-out': (view) => zoom(view, 1.25),
  'add-row': addRow,
  'erase-row': eraseRow,
  predict: askToPredict,
  play,
  step: (view, { dataset: { by, last } }) => {
    const now = Math.min(view.cell.study?.step ?? 0, Number(last));
    view.set({ 'cell.study.step': clamp(now + Number(by), 0, Number(last)) });
  },
  'close-tab': (view) => view.panel.close(),
  'keep-tab': keepTab,
  'cancel-panel': (view, control) => view.panelAt(control).cancel(),
  'repeat-panel': (view) => view.redraw(),
  'export-figure': (view, { dataset }) => exportFigure(view, dataset.figureName ?? ''),
  'export-table': (view, { dataset }) => exportTable(view, dataset),
  'export-csv': exportCSV,
  'copy-python': copyPython,
  embed: (view) => share(() => alone(view), 'embed'),
};

function switchTheme() {
  const { style } = document.documentElement;
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const next = (style.colorScheme || system) === 'dark' ? 'light' : 'dark';
  style.colorScheme = next === system ? '' : next;
  preference('theme', style.colorScheme);
}

/**
 * Unlike an edit on the figure, one in the table leaves the axes free to follow the points.
 * @param {CellView} view
 */
function addRow(view) {
  const frame = Frame.in(view.plot);
  const point = frame ? newPoint(view, frame.middle) : atMeans(view.data, view.cell);
  view.set({ [`data.points.${view.data.points.length}`]: point });
}

/**
 * @param {CellView} view
 * @param {HTMLElement} button
 */
function eraseRow(view, button) {
  const path = aimAt(view, button, `data.points.${button.closest('tr')?.dataset.index}`);
  if (path) view.set({ [path]: null });
}

/** @param {Event} event */
async function act(event) {
  const control = within(event, event.type === 'click' ? 'button[data-action]' : 'select[data-action]');
  const [view, name] = [viewAt(event), control?.dataset.action ?? ''];
  if (!control) return;
  try {
    await (view && name in cellActions ? cellActions[name](view, control) : pageActions[name](control, view));
  } catch (error) {
    complain(error);
  }
}

/** @param {KeyboardEvent} event */
function shortcut(event) {
  const target = /** @type {Element} */ (event.target);
  if (document.querySelector('dialog[open]')) return;
  if (event.key === '?' && !isTextField(target)) dialog('keys').showModal();
  // In mid-typing, the field's own undo is the one wanted.
  if (!(event.ctrlKey || event.metaKey) || inUse.has(target)) return;
  const step = { z: event.shiftKey ? redo : undo, y: redo }[event.key.toLowerCase()];
  if (!step) return;
  event.preventDefault();
  step();
}

export function watchActions() {
  document.addEventListener('click', act);
  document.addEventListener('change', act);
  document.addEventListener('keydown', shortcut);
  document.addEventListener('dblclick', (event) => {
    const view = viewAt(event);
    // In a lesson or an embed, the reader is selecting a word.
    if (notebook.lesson || within(event, '[data-embed]')) return;
    if (view && !view.screen.editing && within(event, '[data-cell=text] > .prose')) toggleEditor(view);
  });
}
