// The teacher's list of students, from which seats are removed.
/** @import {Line} from './line.js' */
import { complain, dialog } from '../page/page.js';

/** @typedef {{number: number, answered: number, connected: boolean}} Seat */

/** @param {Seat} seat */
function row({ number, answered, connected }) {
  const item = document.createElement('li');
  const label = Object.assign(item.appendChild(document.createElement('label')), { className: 'check' });
  label.append(Object.assign(document.createElement('input'), { type: 'checkbox' }),
    `Student ${number} · ${connected ? 'here' : 'away'} · ${answered} answer${answered === 1 ? '' : 's'}`);
  return item;
}

/**
 * @param {Line} line
 * @param {number[]} [remove] The numbers of the seats to remove first.
 */
export async function showSeats(line, remove = []) {
  /** @type {Seat[]} */
  const seats = await line.post('seats', { remove });
  const list = dialog('class-seats');
  list.querySelector('ul')?.replaceChildren(...seats.map(row));
  const boxes = [...list.querySelectorAll('input')];
  const removal = /** @type {HTMLButtonElement} */ (list.querySelector('[name=remove]'));
  /** @param {(seat: Seat, i: number) => boolean} ticked */
  const tick = (ticked) => seats.forEach((seat, i) => (boxes[i].checked = ticked(seat, i)));
  let last = 0;
  removal.disabled = true;
  list.onclick = ({ target, shiftKey }) => {
    const [at, { name }] = [boxes.findIndex((box) => box === target), /** @type {HTMLButtonElement} */ (target)];
    if (at >= 0 && shiftKey) tick((_, i) => boxes[(i - at) * (i - last) <= 0 ? at : i].checked);
    if (at >= 0) last = at;
    if (name === 'away') tick((seat) => !seat.connected);
    if (name === 'silent') tick((seat) => !seat.answered);
    const numbers = seats.flatMap(({ number }, i) => (boxes[i].checked ? [number] : []));
    removal.disabled = !numbers.length;
    const question = `Remove ${numbers.length} of ${seats.length}, with their answers? This cannot be undone.`;
    if (target === removal && confirm(question)) showSeats(line, numbers).catch(complain);
  };
  if (!list.open) list.showModal();
}
