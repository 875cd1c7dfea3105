// Which cells the teacher is showing.
import { views } from '../page/views.js';
import { notebook } from '../core/document.js';

const mostCells = 8;

/** When presenting, the slide's cells; otherwise those that are well in sight, or would be but for the lobby. */
export function cellsInSight() {
  const presenting = document.documentElement.classList.contains('presenting');
  const lobby = document.querySelector('#notebook > #class-lobby')?.getBoundingClientRect();
  const floor = innerHeight + Math.max(0, Math.min(lobby?.height ?? 0, lobby?.bottom ?? 0));
  return notebook.cells.map(({ id }) => id).filter((id) => {
    const box = views.get(id)?.slot.getClientRects()[0];
    if (!box || presenting) return !!box;
    return Math.min(box.bottom, floor) - Math.max(box.top, 0) >= Math.min(0.6 * box.height, 0.35 * innerHeight);
  }).slice(0, mostCells);
}
