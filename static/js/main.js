// Starts the page, and sets everything listening.
import { withStarts } from './cell/steps.js';
import { watchActions } from './app/actions.js';
import { showCells } from './cell/cells.js';
import { watchColumns } from './cell/columns.js';
import { watchControls } from './cell/controls.js';
import { begin, future, notebook, past, subscribe } from './core/document.js';
import { isNotebookFile } from './notebook/files.js';
import { openFiles, showAuthor } from './notebook/results.js';
import { setWhole, wholeTitle } from './core/overlong.js';
import { watchImports } from './notebook/importing.js';
import { watchKeyboard } from './figure/keyboard.js';
import { watchLiveNumbers } from './cell/live_numbers.js';
import { watchLinks } from './figure/linking.js';
import { upgradeRooms, watchRooms } from './app/live.js';
import { typeset } from './page/maths.js';
import { watchMenus } from './page/menus.js';
import { watchHeader } from './page/header.js';
import { watchTerms } from './page/terms.js';
import { watchBoxKeys } from './figure/box_keys.js';
import { watchOverflow } from './page/overflow.js';
import { watchLimits } from './notebook/overlong.js';
import { byId, keepPlain, limits, root, toast } from './page/page.js';
import { keepPlace } from './keeping/scroll.js';
import { watchPointer } from './figure/pointer.js';
import { watchPresenting } from './app/present.js';
import { watchPrinting } from './app/printing.js';
import { watchSearch } from './app/search.js';
import { watchTurning } from './figure/turn.js';
import { startKeeping } from './keeping/opening.js';

// The page's state, for the browser's console and for tests.
export { notebook };
export { list, read } from './keeping/storage.js';
export { listRecords } from './keeping/records.js';
export { syncSpares } from './keeping/spares.js';
export { views } from './page/views.js';

const main = byId('notebook');
const title = byId('title');

function showNotebook() {
  showCells();
  showAuthor();
  if (title.textContent !== wholeTitle()) title.textContent = wholeTitle();
  const tabTitle = `${notebook.title || 'Untitled'} · Marginalia`;
  if (document.title !== tabTitle) document.title = tabTitle;
  byId('lesson-note').hidden = !notebook.lesson;
  byId('lesson-note').querySelector('a')?.setAttribute('href', `lessons/${notebook.lesson ?? ''}`);
  document.querySelector('.notebook-bar')?.classList.toggle('has-history', past.length + future.length > 0);
  document.querySelector('[data-action=undo]')?.setAttribute('aria-disabled', String(past.length === 0));
  document.querySelector('[data-action=redo]')?.setAttribute('aria-disabled', String(future.length === 0));
}

function watchTitle() {
  let gesture = {};
  keepPlain(title);
  title.onfocus = () => (gesture = {});
  title.oninput = () =>
    setWhole({ cell: '', path: 'title', text: title.textContent.replace(/\n/g, ''), limit: limits.name }, gesture);
  title.onkeydown = (event) => {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    title.blur();
  };
}

function listen() {
  typeset(main);
  watchHeader();
  watchTerms();
  watchOverflow();
  watchLimits();
  subscribe(showNotebook);
  watchBoxKeys(); // first, since the arrows turn a box only while no point is held
  watchTurning();
  watchMenus();
  watchPointer();
  watchKeyboard();
  watchControls();
  watchColumns();
  watchActions();
  watchImports({ isNotebookFile, openFiles });
  watchPresenting();
  watchPrinting();
  watchSearch();
  watchTitle();
  watchLinks();
  watchLiveNumbers();
}

// Saving changes the address, and not every browser then keeps a relative base where it was.
document.querySelector('base')?.setAttribute('href', root.href);
// Other pages refuse to be shown in a frame.
if ('embed' in main.dataset) document.querySelector('base')?.setAttribute('target', '_blank');
const served = JSON.parse(byId('marginalia-notebook').textContent);
// A lesson or a shared notebook can be reset. The home page's example is the reader's own.
begin('home' in main.dataset ? served : withStarts(served), { limits, refuse: toast });
// KaTeX runs after this script, so the server is asked for spares while that is still on its way.
// WebKit may run a module only after the events have passed.
const listening = new Promise((resolve) => {
  if ('katex' in window || document.readyState === 'complete') resolve(null);
  for (const event of ['DOMContentLoaded', 'load']) addEventListener(event, resolve);
}).then(listen);
const opened = startKeeping(() => listening.then(upgradeRooms));
await listening;
// The title can be typed in before this script has arrived.
if (document.activeElement === title && title.textContent !== notebook.title) title.dispatchEvent(new Event('input'));
await opened;
document.documentElement.classList.remove('resuming');
showNotebook();
keepPlace();
if (!('embed' in main.dataset)) watchRooms();
main.dataset.ready = '';
