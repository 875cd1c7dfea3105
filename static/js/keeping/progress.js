// The script of the list of lessons: shows which are started and done, and leads back to the reader's copy.
import { startSpares } from './spares.js';
import * as storage from './storage.js';
import { byWork, isCopyOf, progressOf } from '../core/summary.js';

async function showProgress() {
  const worked = byWork(await storage.list());
  for (const note of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll('[data-progress-of]'))) {
    const copies = worked.filter((summary) => isCopyOf(summary, note.dataset.progressOf ?? ''));
    const finished = copies.map(progressOf).some(({ done, total }) => total > 0 && done === total);
    note.hidden = copies.length === 0;
    if (note.hidden) continue;
    const { done, total } = progressOf(copies[0]);
    const [state, link] = note.children;
    note.dataset.progress = finished ? 'done' : 'started';
    state.textContent = finished ? '✓ Done' : `Started, ${done} of ${total}`;
    link.setAttribute('href', `./?n=${copies[0].id}`);
  }
}

const blocked = () => {}; // then nothing was kept, and there is nothing to show
addEventListener('pageshow', ({ persisted }) => persisted && showProgress().catch(blocked));
await startSpares(null).then(showProgress).catch(blocked);
