// The export dialog, and the files that take a while to make: figures, films, slides and Jupyter notebooks.
/** @import {CellView} from '../cell/cell_view.js' */
import { notebook, onlyCell } from '../core/document.js';
import { withoutTables } from '../core/tables.js';
import { create, findAll } from '../page/dom.js';
import { banner, byId, complain, dialog, download, preference, toast, within } from '../page/page.js';
import { postForJSON, postForText } from '../page/server.js';
import { nameOf } from './files.js';

/**
 * @param {string} query
 * @param {object} body
 * @param {(share: number) => void} onProgress
 * @param {AbortSignal} [signal]
 */
async function makeFile(query, body, onProgress, signal) {
  const answer = await postForText(`ui/file?${query}`, body, {
    signal,
    onText(text) {
      const share = /([\d.]+)\}\n$/.exec(text.slice(-40));
      if (share) onProgress(Number(share[1]));
      return text;
    },
  });
  const { file, error } = JSON.parse(answer.trimEnd().split('\n').at(-1) ?? '');
  if (!file) throw new Error(error?.message ?? 'The file did not arrive whole. Try again.');
  return Uint8Array.from(atob(file), (byte) => byte.charCodeAt(0));
}

/** @param {'pdf' | 'ipynb'} format */
export async function exportNotebook(format) {
  const tell = (share = 0) => banner('exporting', `Exporting… ${Math.round(100 * share)}%`);
  tell();
  try {
    const bytes = await makeFile(`whole&format=${format}`, withoutTables(notebook), tell);
    download(new Blob([bytes]), notebook.title, format);
  } finally {
    banner('exporting');
  }
}

const form = () => /** @type {HTMLFormElement} */ (byId('export-form'));

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form().elements.namedItem(name));

const presets = () => /** @type {HTMLInputElement[]} */ (findAll(form(), '[name=preset]'));

const sizes = ['width', 'height', 'font_size'];

/** @param {HTMLElement} preset */
const sizesOf = ({ dataset }) => [dataset.width, dataset.height, dataset.font].map((text) => text ?? '');

/** @param {string[]} texts */
const setSizes = (texts) => sizes.forEach((name, i) => (field(name).value = texts[i] ?? ''));

/** A number alone takes the unit of the other side, or else millimetres. */
function typedSizes() {
  const [width, height, font] = sizes.map((name) => field(name).value.trim().replace(',', '.'));
  const unit = /[a-z]+$/i.exec(width)?.[0] ?? /[a-z]+$/i.exec(height)?.[0] ?? 'mm';
  return [...[width, height].map((side) => (/\d$/.test(side) ? side + unit : side)), font];
}

/**
 * The preview lies in a shadow tree, where the page's styles and its handlers of figures cannot reach it.
 * @param {string} svg
 */
function showProof(svg) {
  const box = byId('export-proof');
  const shadow = box.shadowRoot ?? box.attachShadow({ mode: 'open' });
  shadow.replaceChildren();
  if (!svg) return;
  const image = /** @type {HTMLElement} */ (new DOMParser().parseFromString(svg, 'image/svg+xml').documentElement);
  image.removeAttribute('data-figure');
  image.style.width = image.style.height = '100%';
  shadow.append(image);
}

/** @param {string} [problem] */
function showProblem(problem) {
  Object.assign(byId('export-problem'), { hidden: !problem, textContent: problem ?? '' });
}

/** @param {{name: string, title: string}[]} films */
function offerFilms(films) {
  const menu = field('film');
  if (menu.childElementCount > 1) return;
  menu.append(...films.map(({ name, title }) => create('option', { value: name, textContent: title })));
}

/**
 * Safari allows the copy only during the click, so it is given the promise of a picture.
 * @param {Promise<Blob>} picture
 * @param {string} name
 */
async function copyPicture(picture, name) {
  try {
    // eslint-disable-next-line floor/js -- where it is missing, the picture is downloaded
    await navigator.clipboard.write([new ClipboardItem({ 'image/png': picture })]);
    toast('Copied. Paste it into a slide or a document.');
  } catch {
    download(await picture, name, 'png');
    toast('The browser would not copy it, so the picture was downloaded.');
  }
}

/**
 * @param {CellView} view
 * @param {string} panel
 */
export function exportFigure(view, panel) {
  const [buttons, proof] = [byId('export-buttons'), byId('export-proof')];
  const bar = /** @type {HTMLProgressElement} */ (buttons.querySelector('progress'));
  let [proofing, making] = [new AbortController(), new AbortController()];
  let timer = 0;

  function request() {
    const [width, height, font] = typedSizes();
    return {
      notebook: withoutTables(onlyCell(notebook, view.cell)), cell: view.id, panel,
      width, height, font_size: font,
      title: field('titled').checked, caption: field('caption').checked, film: field('film').value,
    };
  }

  async function refresh() {
    proofing.abort();
    const { signal } = (proofing = new AbortController());
    const answer = await postForJSON('ui/proof', request(), { signal }).catch((error) => ({ problem: error.message }));
    if (signal.aborted) return;
    proof.setAttribute('aria-busy', 'false');
    showProof(answer.svg);
    showProblem(answer.problem);
    offerFilms(answer.films ?? []);
  }

  function changed(delay = 0) {
    const typed = typedSizes().join();
    preference('export', typedSizes().join(';'));
    for (const preset of presets()) preset.checked = sizesOf(preset).join() === typed;
    const kind = field('film').value ? 'film' : 'still';
    for (const button of findAll(buttons, 'button')) button.hidden = button.dataset.for !== kind;
    proof.setAttribute('aria-busy', 'true');
    clearTimeout(timer);
    timer = setTimeout(refresh, delay);
  }

  /** @param {string} format */
  async function make(format) {
    making.abort();
    const { signal } = (making = new AbortController());
    bar.removeAttribute('value');
    bar.hidden = false;
    try {
      const bytes = await makeFile(`format=${format}`, request(), (share) => (bar.value = share), signal);
      return new Blob([bytes], { type: format === 'png' ? 'image/png' : '' });
    } finally {
      if (signal === making.signal) bar.hidden = true;
    }
  }

  form().onsubmit = (event) => event.preventDefault();
  form().oninput = (event) => {
    const preset = within(event, '[name=preset]');
    if (preset) setSizes(sizesOf(preset));
    changed(within(event, '[type=text]') ? 300 : 0);
  };
  buttons.onclick = async (event) => {
    const format = within(event, 'button')?.getAttribute('value');
    const name = [nameOf(view), panel === 'main' ? '' : panel, field('film').value].join(' ');
    try {
      if (format === 'copy') await copyPicture(make('png'), name);
      else if (format) download(await make(format), name, format);
    } catch (error) {
      if (!(error instanceof DOMException && error.name === 'AbortError')) complain(error);
    }
  };
  dialog('export').onclose = () => {
    clearTimeout(timer);
    for (const work of [proofing, making]) work.abort();
    showProof('');
  };
  for (const option of findAll(field('film'), 'option').slice(1)) option.remove();
  setSizes(preference('export')?.split(';') ?? sizesOf(presets()[0]));
  showProblem();
  changed();
  dialog('export').showModal();
}
