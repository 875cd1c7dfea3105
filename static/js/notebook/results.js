// What students have handed in: one page with its name and wrong answers, or several as one table.
import { notebook } from '../core/document.js';
import { create } from '../page/dom.js';
import { byId, complain, dialog, download, toast, within } from '../page/page.js';
import { postForFile, postForJSON, postForText } from '../page/server.js';
import { views } from '../page/views.js';
import { notebookText, openFile } from './files.js';

/**
 * A file that cannot be read keeps its row.
 * @param {File} file
 */
async function workIn(file) {
  try {
    const text = await notebookText(file);
    if (text === undefined) throw new Error('This is no notebook, nor a page exported from one.');
    return { ...await postForJSON('ui/work', text), file: file.name };
  } catch (error) {
    return { file: file.name, problem: error instanceof Error ? error.message : String(error) };
  }
}

/** @type {File[]} The files of the table that was last asked for. */
let tabulated = [];

/**
 * Opens one file, or shows several as a table and leaves the notebook as it is.
 * @param {File[]} files
 */
export async function openFiles(files) {
  if (files.length === 1) return openFile(files[0]);
  const [body, sheet] = [byId('results-body'), dialog('results')];
  /** @type {object[]} */
  const all = [];
  tabulated = files;
  sheet.showModal();
  for (const file of files) {
    body.textContent = `Checking ${all.length + 1} of ${files.length}…`;
    all.push(await workIn(file));
    if (!sheet.open || tabulated !== files) return;
  }
  body.innerHTML = await postForText('ui/results', { all }).catch((error) => {
    sheet.close();
    throw error;
  });
  /** @param {MouseEvent} event */
  const clicked = async (event) => {
    const file = files[Number(within(event, '[data-file]')?.dataset.file)];
    if (within(event, '[data-csv]')) download(await postForFile('ui/results?csv', { all }), 'results', 'csv');
    if (!file) return;
    await openFile(file);
    sheet.close();
    toast(`Opened ${file.name}.`);
  };
  body.onclick = (event) => clicked(event).catch(complain);
}

/**
 * @param {string} text
 * @param {() => void} use
 */
const link = (text, use) => create('button', { type: 'button', className: 'link', textContent: text, onclick: use });

/** What the note last showed. */
let noted = '';

/** Says who handed the notebook in, and which of its questions have a wrong answer. */
export function showAuthor() {
  const marked = notebook.cells.filter(({ choices, correct = 0 }) => notebook.author && choices?.[correct - 1]?.trim());
  const guessed = marked.filter(({ guess }) => guess);
  const wrong = guessed.filter(({ chosen, correct }) => chosen !== correct);
  const names = wrong.map((cell) => cell.title || `question ${marked.indexOf(cell) + 1}`);
  const state = JSON.stringify([notebook.author, marked.length, guessed.length, names, wrong.map(({ id }) => id)]);
  if (state === noted) return;
  noted = state;
  const [note, open] = [byId('author-note'), marked.length - guessed.length];
  note.hidden = !notebook.author;
  note.replaceChildren('Handed in by ', create('b', { textContent: notebook.author ?? '' }), '.');
  if (marked.length) note.append(` Right answers: ${guessed.length - wrong.length} of ${marked.length}.`);
  if (open) note.append(` Not answered: ${open}.`);
  wrong.forEach(({ id }, i) =>
    note.append(i ? ', ' : ' Wrong: ', link(names[i], () => views.get(id)?.slot.scrollIntoView())));
  if (tabulated.length) note.append(' ', link('Back to the table', () => dialog('results').showModal()));
}
