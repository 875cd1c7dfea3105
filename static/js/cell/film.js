// Runs a tab's film once when the reader opens the tab, or changes a control in it that has data-replays.
// The film is a slider with data-film="seconds". Unlike one that is played, it always comes to rest at its end.
/** @import {CellView} from './cell_view.js' */
import { within } from '../page/page.js';
import { viewAt } from '../page/views.js';

/** Milliseconds between looks at whether the server has drawn the last frame. */
const beat = 25;

/** @type {(() => void) | null} */
let finish = null;

/** @param {CellView} view */
function run(view) {
  finish?.();
  /** @type {{path: string, end: number, time: number, began: number} | undefined} */
  let film;
  const timer = setInterval(() => {
    if (!view.channel.idle || !view.panel.channel.idle) return;
    const range = view.slot.querySelector('[type=range][data-film]');
    if (!(range instanceof HTMLInputElement)) return finish?.();
    const { bind: path = '', film: seconds } = range.dataset;
    film ??= { path, end: Number(range.max), time: 1000 * Number(seconds), began: performance.now() };
    const share = (performance.now() - film.began) / film.time;
    if (share >= 1) finish?.();
    else view.set({ [path]: Math.round(share * film.end) }, { quiet: true });
  }, beat);
  finish = () => {
    finish = null;
    clearInterval(timer);
    if (film) view.set({ [film.path]: null }, { quiet: true });
  };
}

export function watchFilms() {
  document.addEventListener('click', (event) => {
    const [view, opener] = [viewAt(event), within(event, '[data-tab], [data-bind="cell.tab"], [data-replays]')];
    if (view && opener && !matchMedia('(prefers-reduced-motion: reduce)').matches) run(view);
  });
  for (const type of ['pointerdown', 'keydown', 'pagehide']) addEventListener(type, () => finish?.(), true);
}
