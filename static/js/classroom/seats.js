// The teacher's list of students, from which seats are removed.
/** @import {Connection} from './connection.js' */
import { counted } from '../core/summary.js';
import { create } from '../page/dom.js';
import { complain, dialog } from '../page/page.js';

/** @typedef {{number: number, answered: number, connected: boolean}} Seat */

/** @param {Seat} seat */
function row({ number, answered, connected }) {
  const [item, label] = [create('li'), create('label', { className: 'check' })];
  item.appendChild(label).append(create('input', { type: 'checkbox' }),
    `Student ${number} · ${connected ? 'here' : 'away'} · ${counted(answered, 'answer')}`);
  return item;
}

/**
 * @param {Connection} connection
 * @param {number[]} [remove] The numbers of the seats to remove first.
 */
export async function showSeats(connection, remove = []) {
  /** @type {Seat[]} */
  const seats = await connection.post('seats', { remove });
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
    if (target === removal && confirm(question)) showSeats(connection, numbers).catch(complain);
  };
  if (!list.open) list.showModal();
}
