// The first click of a double click can close a menu or remove a row, and the second then lands on whatever took its
// place. So a second click counts only on the same control, and on a button only if that is one to click again.
import { namesItem } from '../core/lists.js';
import { within } from './page.js';

const controls = 'button, a, summary, label, input, select, textarea, [data-set], [data-edit], .plot';

/** Buttons that people rightly click fast. Any other can join them with data-repeats. */
const repeating = [
  '[data-repeats]',
  ...['undo', 'redo', 'zoom-in', 'zoom-out', 'step', 'play', 'previous-slide', 'next-slide']
    .map((name) => `[data-action=${name}]`),
  '[data-edit=resplit]',
].join();

/** Browsers count a mouse's clicks. A finger's are counted here, by these milliseconds and pixels. */
const doubleTap = { time: 350, distance: 20 };

/** The most milliseconds between the end of a press and its click. */
const clickDelay = 500;

/** @typedef {{control: HTMLElement | null, repeats: boolean, x: number, y: number, ended: number}} Click */

/** @type {Click | undefined} */
let previous;
/** @type {Click | undefined} */
let latest;
let [second, stray] = [false, false];

/** Whether the present press is the second of a double click. */
export const isSecondClick = () => second;

/** Whether the present press is a second one that must do nothing. */
export const isStrayClick = () => stray;

/** Notes that the present press has been used up, so that a second one is not wanted either. */
export function spendClick() {
  if (latest) latest.repeats = false;
}

/** @param {HTMLElement | null} control */
function repeats(control) {
  const set = control?.dataset.set;
  if (!control || control.matches(repeating)) return true;
  return set ? !Object.keys(JSON.parse(set)).some(namesItem) : !control.matches('button, [role=button]');
}

function judgeSecond() {
  if (!previous || !latest) return;
  second = true;
  stray = previous.control !== latest.control || !previous.repeats || !latest.repeats;
  if (stray) spendClick();
}

/** @param {PointerEvent} event */
function pressed(event) {
  if (!event.isPrimary) return;
  const control = within(event, controls);
  [previous, second, stray] = [latest, false, false];
  latest = { control, repeats: repeats(control), x: event.clientX, y: event.clientY, ended: -Infinity };
  if (event.pointerType !== 'touch' || !previous || event.timeStamp - previous.ended > doubleTap.time) return;
  if (Math.hypot(latest.x - previous.x, latest.y - previous.y) < doubleTap.distance) judgeSecond();
}

/** @param {MouseEvent} event */
function dropStray(event) {
  if (event.type === 'mousedown' && event.detail > 1) judgeSecond();
  // A click by the keyboard has no count, and one by a screen reader may follow no press.
  const late = event.type === 'click' && event.timeStamp - (latest?.ended ?? 0) > clickDelay;
  if (!stray || event.detail === 0 || late) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function watchDoubleClicks() {
  addEventListener('pointerdown', pressed, true);
  addEventListener('pointerup', (event) => latest && (latest.ended = event.timeStamp), true);
  for (const type of /** @type {const} */ (['mousedown', 'click', 'dblclick'])) addEventListener(type, dropStray, true);
}
