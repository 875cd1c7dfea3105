// Restores the scroll position after a reload or Back, and on coming back to a stored notebook.
// The browser cannot, since the cells arrive after the page.
import { byId } from '../page/page.js';

const storedId = (address = location.href) => new URL(address).searchParams.get('n');
/** @param {string | null} id */
const placeKey = (id) => `marginalia.place.${id ?? location.pathname + location.search + location.hash.slice(-20)}`;
const key = () => placeKey(storedId());
/** A stored notebook's place outlasts the tab. */
const store = () => (storedId() ? localStorage : sessionStorage);
const slots = () => /** @type {HTMLElement[]} */ ([...byId('cells').children]);

/** A place is a cell and where its top is in the window, which holds however tall the cells above turn out. */
function note() {
  const slot = slots().find((candidate) => candidate.getBoundingClientRect().bottom > 0);
  const atTop = scrollY === 0 && !document.documentElement.classList.contains('presenting');
  try {
    if (!slot || atTop) store().removeItem(key());
    else store().setItem(key(), JSON.stringify({ id: slot.dataset.id, top: slot.getBoundingClientRect().top }));
  } catch {
    // Where storage is blocked, the page opens at its top.
  }
}

/** @returns {{id: string, top: number} | null} */
function noted() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType('navigation'));
  try {
    return visit?.type === 'navigate' && !storedId(visit.name) ? null : JSON.parse(store().getItem(key()) ?? 'null');
  } catch {
    return null;
  }
}

/**
 * Holds a cell at a height in the window until every cell has arrived, or the reader takes over.
 * @param {HTMLElement} slot
 * @param {number} top
 */
export async function holdInPlace(slot, top) {
  const stop = new AbortController();
  for (const type of ['wheel', 'pointerdown', 'keydown']) {
    addEventListener(type, () => stop.abort(), { signal: stop.signal, capture: true, passive: true });
  }
  // A cell that has arrived asks again once it knows its size, a frame later.
  for (let calmFrames = 0; calmFrames < 3 && !stop.signal.aborted;) {
    scrollBy({ top: slot.getBoundingClientRect().top - top, behavior: 'instant' });
    const busy = document.querySelector('[aria-busy=true]') || document.fonts.status === 'loading';
    calmFrames = busy ? 0 : calmFrames + 1;
    await new Promise(requestAnimationFrame);
  }
  stop.abort();
}

/** @param {string} id A notebook that has been deleted. */
export const forgetPlace = (id) => localStorage.removeItem(placeKey(id));

export async function keepPlace() {
  history.scrollRestoration = 'manual';
  const place = noted();
  const slot = slots().find(({ dataset }) => dataset.id === place?.id);
  if (place && slot) await holdInPlace(slot, place.top);
  addEventListener('pagehide', note);
  document.addEventListener('visibilitychange', note); // a phone may drop a hidden tab without a word
}
