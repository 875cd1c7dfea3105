// Decides how many requests of a drag may be in flight. Several hide the network's wait; none can hide the server's.

/** Of a browser's six connections to a host, this leaves one for an open tab and one for a room. */
const mostInFlight = 4;
/** No screen gains from answers closer together than this, in milliseconds. */
const shortestGap = 14;
/** A shorter wait for the network is not worth hiding: answers would only crowd the page's frames. */
const nearby = 35;
/** A busy page hears of answers late, so the network's wait is the least of so many. */
const remembered = 12;
/** How long the server's word that it is busy holds. */
const backOff = 3000;
/** The weight of the latest answer in the running means. */
const recency = 0.25;

export class Pace {
  /** The page's requests in flight beyond each channel's first. */
  static #extra = 0;
  static #busyUntil = 0;
  #roundTrip = 0;
  #work = 0;
  /** @type {number[]} */
  #waits = [];

  /** @param {number} change */
  static countExtra(change) {
    Pace.#extra += change;
  }

  get networkWait() {
    return this.#roundTrip - this.#work;
  }

  /**
   * @param {number} roundTrip In milliseconds.
   * @param {string | null} timing The answer's Server-Timing header. Without one, all the wait counts as the server's.
   */
  note(roundTrip, timing) {
    const work = Number(/\bapp;dur=([\d.]+)/.exec(timing ?? '')?.[1] ?? roundTrip);
    const weight = this.#roundTrip ? recency : 1;
    this.#roundTrip += weight * (roundTrip - this.#roundTrip);
    this.#work += weight * (work - this.#work);
    this.#waits = [...this.#waits, roundTrip - work].slice(-remembered);
    if (/\bbusy\b/.test(timing ?? '')) Pace.#busyUntil = performance.now() + backOff;
  }

  /**
   * Returns how long after the last request another may follow: for ever, if it must wait for an answer.
   * @param {number} inFlight
   */
  gap(inFlight) {
    if (Math.min(...this.#waits) < nearby) return Infinity;
    // Requests are never closer together than the server takes for one.
    const allowed = Math.min(mostInFlight, Math.floor(this.#roundTrip / Math.max(this.#work, 1)));
    const full = inFlight >= allowed || Pace.#extra >= mostInFlight - 1 || performance.now() < Pace.#busyUntil;
    return full ? Infinity : Math.max(shortestGap, this.#roundTrip / (allowed + 0.5));
  }
}
