// Starts the page: finds which notebook to show, and sets everything listening.
import { watchActions } from './page/actions.js';
import { openStored, startAutosave } from './keeping/autosave.js';
import { showCells } from './notebook/cells.js';
import { watchControls } from './cell/controls.js';
import { commit, future, notebook, past, subscribe } from './notebook/document.js';
import { watchImports } from './notebook/importing.js';
import { watchKeyboard } from './figure/keyboard.js';
import { typeset } from './page/maths.js';
import { watchMenus } from './page/menus.js';
import { watchOverflow } from './page/overflow.js';
import { banner, byId, keepPlain, limits, preference, root } from './page/page.js';
import { watchPointer } from './figure/pointer.js';
import { watchPresenting } from './page/present.js';
import { offerEarlierCopy } from './keeping/recent.js';
import { rescue } from './keeping/rescue.js';
import { hasLink, openLink } from './notebook/share.js';

const main = byId('notebook');
const title = byId('title');

function showNotebook() {
  showCells();
  if (title.textContent !== notebook.title) title.textContent = notebook.title;
  const tabTitle = `${notebook.title || 'Untitled'} · Marginalia`;
  if (document.title !== tabTitle) document.title = tabTitle;
  byId('lesson-note').hidden = !notebook.lesson;
  byId('lesson-note').querySelector('a')?.setAttribute('href', `lessons/${notebook.lesson ?? ''}`);
  document.querySelector('[data-action=undo]')?.setAttribute('aria-disabled', String(past.length === 0));
  document.querySelector('[data-action=redo]')?.setAttribute('aria-disabled', String(future.length === 0));
}

function watchTitle() {
  let gesture = {};
  keepPlain(title);
  title.onfocus = () => (gesture = {});
  title.oninput = () => commit({ ...notebook, title: [...title.textContent.replace(/\n/g, '')].slice(0, limits.name).join('') }, { gesture });
  title.onkeydown = (event) => {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    title.blur();
  };
}

/** @param {Error} error */
const failedToOpen = (error) => banner('open', error.message, ['Dismiss', 'dismiss']);

/** Opens what the address names, or else the notebook last worked on. Otherwise the served one stays. */
async function resume() {
  if (hasLink()) return openLink();
  const query = new URLSearchParams(location.search);
  const named = query.get('n');
  const id = named ?? (query.has('example') ? null : preference('last'));
  const opened = id && (await openStored(id).catch((error) => {
    if (!(error instanceof DOMException)) throw error; // blocked storage is reported at the first edit
  }));
  if (named && !opened) throw new Error('That address names a notebook kept in another browser, or since deleted. To pass a notebook on, use Share.');
}

typeset(main);
watchOverflow();
subscribe(showNotebook);
for (const watch of [watchMenus, watchPointer, watchKeyboard, watchControls, watchActions, watchImports, watchPresenting, watchTitle]) watch();
// Saving changes the address, and not every browser then keeps a relative base where it was.
document.querySelector('base')?.setAttribute('href', root.href);
if (!('embed' in main.dataset)) {
  const unusable = () => {}; // such storage is reported at the first edit
  startAutosave();
  await rescue().catch(unusable);
  if ('home' in main.dataset) await resume().catch(failedToOpen);
  if (hasLink() || !('home' in main.dataset)) await offerEarlierCopy().catch(unusable);
}
addEventListener('hashchange', () => hasLink() && openLink().catch(failedToOpen));
document.documentElement.classList.remove('resuming');
showNotebook();
main.dataset.ready = '';
