// Which cells the teacher is showing.
import { byId } from '../page/page.js';

const mostCells = 8;

/** When presenting, the slide's cells; otherwise those that are well in sight. */
export function cellsInSight() {
  const slots = /** @type {HTMLElement[]} */ ([...byId('cells').children]);
  const presenting = document.documentElement.classList.contains('presenting');
  const shown = slots.filter((slot) => {
    const { top, bottom, height } = slot.getBoundingClientRect();
    if (presenting) return slot.getClientRects().length > 0;
    return Math.min(bottom, innerHeight) - Math.max(top, 0) >= Math.min(0.6 * height, 0.35 * innerHeight);
  });
  return shown.slice(0, mostCells).map((slot) => slot.dataset.id ?? '');
}
