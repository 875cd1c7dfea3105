// Keeps one part of the page up with the notebook: the last value wins, and no answer is shown after a newer one.
/** @import {Sets} from '../types.js' */
/** @import {State} from './document.js' */
/** @import {Sending} from '../page/server.js' */
/** @import {Reach} from './tables.js' */
/** @import {Memo} from './memo.js' */
import { sameState } from './document.js';
import { completed } from './memo.js';
import { Pace } from './pace.js';
import { sentTables, withoutRows } from './tables.js';

/** @typedef {State & {screen: Record<string, unknown>, reach?: Reach, columns?: string[], past?: Sets}} Subject */

/**
 * @param {State} state
 * @param {Reach} [reach] How much of the cell's tables goes along.
 * @param {string[]} [columns] Further columns to send.
 */
export const forServer = ({ cell, sets, tables }, reach = 'none', columns = []) =>
  ({ cell, data: sets, ...sentTables(sets, tables, reach, columns) });

/** @param {Subject} subject */
function requestFor(subject) {
  const past = subject.past && withoutRows(subject.past);
  const request = { ...forServer(subject, subject.reach, subject.columns), screen: subject.screen, past };
  const needsNoRows = subject.screen.live && !subject.cell.show?.includes('names');
  return needsNoRows ? { ...request, data: withoutRows(subject.sets) } : request;
}

/** An answer that is out of date is still shown if it comes this soon; later, it is not worth waiting for. */
export const patience = 700;
/** In mid-drag the next answer would be out of date too, so giving up that soon would never show any. */
const dragPatience = 3000;

/**
 * @param {Subject | null} a
 * @param {Subject | null} b
 */
const same = (a, b) => a === b
  || (!!a && !!b && sameState(a, b) && JSON.stringify(a.screen) === JSON.stringify(b.screen));

/**
 * @typedef {object} Reader
 * @property {() => Subject | null} want What should be showing now, if anything.
 * @property {(html: string, subject: Subject, stale: boolean) => void} show
 * @property {(error: unknown) => void} fail
 * @property {(slow: boolean) => void} waiting Hears when an answer is slow to come, and when it has come.
 * @property {(text: string, subject: Subject) => string} [onText] Hears an answer so far, and returns what to keep.
 */

/** @typedef {{subject: Subject, stop: AbortController, sent: number, overdue: boolean, timer: number}} Flight */

export class Channel {
  /** @type {Subject | null} Forgotten at the next request, since the reader has changed the controls by then. */
  #answered = null;
  /** @type {Flight[]} Oldest first. Only a drag has more than one. */
  #flights = [];
  #pace = new Pace();
  /** The timer of a request that waits for its turn. */
  #turn = 0;
  /** @type {Memo | null} */
  #memo = null;

  /**
   * @param {(body: object, sending: Sending) => Promise<string>} post
   * @param {Reader} reader
   */
  constructor(post, reader) {
    this.post = post;
    this.reader = reader;
  }

  get idle() {
    return this.#flights.length === 0;
  }

  get slow() {
    return this.#flights.some(({ overdue }) => overdue);
  }

  /** Asks for whatever has changed. */
  poke() {
    clearTimeout(this.#turn);
    const subject = this.reader.want();
    const last = this.#flights.at(-1);
    if (last && same(subject, last.subject)) return;
    if (last && (!subject || this.#isTooLate(subject))) {
      this.#drop(this.#flights.length);
    } else if (last) {
      const gap = last.subject.screen.live ? this.#pace.gap(this.#flights.length) : Infinity;
      const wait = last.sent + gap - performance.now();
      if (wait > 0 && wait < Infinity) this.#turn = setTimeout(() => this.poke(), wait + 1);
      if (wait > 0) return;
    }
    if (!subject) this.#answered = null;
    else if (!this.idle || !same(subject, this.#answered)) this.#send(subject);
  }

  /** @param {Subject} wanted */
  #isTooLate(wanted) {
    const [oldest] = this.#flights;
    const midDrag = wanted.screen.live && oldest.subject.screen.live;
    return midDrag ? performance.now() - oldest.sent > dragPatience : oldest.overdue;
  }

  /** Asks again, though nothing has changed. */
  repeat() {
    this.#answered = null;
    this.poke();
  }

  /** Gives up on the requests in flight, until something changes. */
  cancel() {
    clearTimeout(this.#turn);
    this.#answered = this.#flights.at(-1)?.subject ?? this.#answered;
    this.#drop(this.#flights.length);
  }

  /** @param {Flight[]} flights */
  #keep(flights) {
    Pace.countExtra(Math.max(flights.length, 1) - Math.max(this.#flights.length, 1));
    this.#flights = flights;
  }

  /** @param {number} count How many of the oldest requests are done with. */
  #drop(count) {
    for (const { stop, timer } of this.#flights.slice(0, count)) {
      stop.abort();
      clearTimeout(timer);
    }
    this.#keep(this.#flights.slice(count));
    this.reader.waiting(this.slow);
  }

  /** @param {Subject} subject */
  async #send(subject) {
    const flight = { subject, stop: new AbortController(), sent: performance.now(), overdue: false, timer: 0 };
    flight.timer = setTimeout(() => {
      flight.overdue = true;
      this.reader.waiting(true);
      this.poke();
    }, patience + (subject.screen.live ? this.#pace.networkWait : 0));
    this.#answered = null;
    this.#keep([...this.#flights, flight]);
    const [memo, { onText }] = [this.#memo, this.reader];
    const answer = await this.post({ ...requestFor(subject), memo: memo?.text }, {
      signal: flight.stop.signal,
      patient: true,
      onText: onText && ((text) => (this.#flights.includes(flight) ? onText(text, subject) : text)),
      onHeaders: (headers) => this.#pace.note(performance.now() - flight.sent, headers.get('Server-Timing')),
    }).catch((error) => ({ error }));
    if (!this.#flights.includes(flight)) return;
    this.#answered = subject;
    this.#drop(this.#flights.indexOf(flight) + 1);
    if (typeof answer !== 'string') {
      this.poke();
      this.reader.fail(answer.error);
      return;
    }
    const whole = completed(answer, memo);
    this.#memo = whole.memo;
    this.poke(); // the server can start on the next while this one is drawn
    this.reader.show(whole.html, subject, !this.idle);
  }
}
