// Plays a slider from where it stands to its end.
/** @import {CellView} from './cell_view.js' */
import { byId } from '../page/page.js';
import { inUse } from '../page/patch.js';

const seconds = 9;

/** @type {(() => void) | null} */
let stop = null;

export const stopPlaying = () => stop?.();

/**
 * @param {CellView} view
 * @param {HTMLElement} button
 */
export function play(view, button) {
  const wasPlaying = button.getAttribute('aria-pressed') === 'true';
  stop?.();
  if (wasPlaying) return;
  const range = /** @type {HTMLInputElement} */ (byId(button.dataset.slider ?? ''));
  const [low, high] = [Number(range.min), Number(range.max)];
  const label = button.textContent;
  let position = range.valueAsNumber > high - 0.05 ? low : range.valueAsNumber;
  const timer = setInterval(() => {
    if (!range.isConnected || position >= high) return stop?.();
    if (!view.channel.idle) return; // slow fits slow the film; they do not skip frames
    position += (high - low) / (seconds * 20);
    range.value = String(position);
    range.dispatchEvent(new Event('input', { bubbles: true }));
  }, 50);
  const interrupted = new AbortController();
  stop = () => {
    stop = null;
    clearInterval(timer);
    interrupted.abort();
    button.setAttribute('aria-pressed', 'false');
    button.textContent = label;
    for (const held of [range, button]) inUse.delete(held);
    range.dispatchEvent(new Event('change', { bubbles: true }));
    view.setLive(false);
  };
  const untilStopped = { capture: true, signal: interrupted.signal };
  for (const type of ['pointerdown', 'keydown']) {
    document.addEventListener(type, (event) => event.target !== button && stop?.(), untilStopped);
  }
  button.setAttribute('aria-pressed', 'true');
  button.textContent = 'Pause';
  for (const held of [range, button]) inUse.add(held);
  view.setLive(true);
}
