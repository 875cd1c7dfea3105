// Keeps one part of the page up with the notebook: one request in flight, and the last value wins.
/** @import {State} from '../types.js' */
import { sameState } from '../notebook/document.js';
import { postForText } from '../page/server.js';

/** @typedef {State & {screen: Record<string, unknown>}} Subject */

/** @param {State} state */
export const forServer = ({ cell, sets }) => ({ cell, data: sets });

/** An answer that is out of date is still shown if it comes this soon; later, it is not worth waiting for. */
const patience = 700;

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
 * @property {(text: string) => void} [onText]
 */

export class Channel {
  /** @type {Subject | null} */
  #answered = null;
  /** @type {{subject: Subject, stop: AbortController, overdue: boolean, timer: number} | null} */
  #flight = null;

  /**
   * @param {string} path
   * @param {Reader} reader
   */
  constructor(path, reader) {
    this.path = path;
    this.reader = reader;
  }

  get idle() {
    return this.#flight === null;
  }

  /** Asks for whatever has changed. */
  poke() {
    const subject = this.reader.want();
    if (this.#flight && !same(subject, this.#flight.subject) && (this.#flight.overdue || !subject)) this.#land();
    if (!subject) this.#answered = null;
    else if (!this.#flight && !same(subject, this.#answered)) this.#send(subject);
  }

  /** Asks again, though nothing has changed. */
  repeat() {
    this.#answered = null;
    this.poke();
  }

  /** Gives up on the request in flight, until something changes. */
  cancel() {
    this.#answered = this.#flight?.subject ?? this.#answered;
    this.#land();
  }

  #land() {
    this.#flight?.stop.abort();
    clearTimeout(this.#flight?.timer);
    this.#flight = null;
    this.reader.waiting(false);
  }

  /** @param {Subject} subject */
  async #send(subject) {
    const flight = { subject, stop: new AbortController(), overdue: false, timer: 0 };
    flight.timer = setTimeout(() => {
      flight.overdue = true;
      this.reader.waiting(true);
      this.poke();
    }, patience);
    this.#flight = flight;
    const sending = { signal: flight.stop.signal, patient: true, onText: this.reader.onText };
    const body = { ...forServer(subject), screen: subject.screen };
    const answer = await postForText(this.path, body, sending).catch((error) => ({ error }));
    if (this.#flight !== flight) return;
    this.cancel();
    this.poke(); // the server can start on the next while this one is drawn
    if (typeof answer === 'string') this.reader.show(answer, subject, !this.idle);
    else this.reader.fail(answer.error);
  }
}
