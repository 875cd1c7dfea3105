// A page's connection to its room: posts that are safe to repeat, and an event stream that mends itself.
import { complain, randomId } from '../page/page.js';
import { postForJSON } from '../page/server.js';
import { request } from '../page/request.js';

/** The server speaks every 10 s, so a stream that is silent for this long is dead. */
const longestSilence = 25_000;

export const newKey = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, '0')).join('');

/** @param {{code?: string} | null} [error] */
export const isGone = (error) => error?.code === 'no_class' || error?.code === 'seat_removed';

/** @param {number} time */
export const pause = (time) => new Promise((resume) => setTimeout(resume, time));

/** This load of the page, as its posts name it. */
export const page = randomId();
let count = 0;

export const stamp = () => ({ page, count: ++count });

/**
 * Returns a function that has a task run soon. One run is under way at a time, and calls meanwhile make one more.
 * @param {() => Promise<unknown>} task
 * @param {number} [gap] The least time from the start of one run to the next.
 */
export function latest(task, gap = 0) {
  let [wanted, running] = [false, false];
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    await null; // so that a task never runs inside the edit that asked for it
    while (wanted) {
      wanted = false;
      await Promise.all([task().catch((error) => error.name === 'AbortError' || complain(error)), pause(gap)]);
    }
    running = false;
  };
}

export class Connection {
  #closing = new AbortController();
  /** When the present stream was asked for. */
  opened = 0;
  #stream = new AbortController();

  /**
   * @param {{code: string, key: string}} membership
   * @param {boolean} [patient] Whether posts wait out the server's absence.
   */
  constructor({ code, key }, patient = true) {
    this.path = `ui/class/${encodeURIComponent(code)}`;
    this.signal = this.#closing.signal;
    this.sending = { headers: { 'X-Class-Key': key }, signal: this.signal, patient };
  }

  close() {
    this.#closing.abort();
    this.#stream.abort();
  }

  /**
   * Keeps trying until the server answers.
   * @param {string} route
   * @param {object} [body]
   * @param {(path: string, body: object, sending: object) => Promise<any>} [postFor] Reads the answer.
   */
  async post(route, body = {}, postFor = postForJSON) {
    for (const stamped = { ...body, stamp: stamp() }; ; await pause(1000)) {
      try {
        return await postFor(`${this.path}/${route}`, stamped, this.sending);
      } catch (/** @type {any} */ error) {
        // Some proxies answer 404 while the server restarts. The server's own refusals have a code.
        if (error.cause !== 404 || error.code || !this.sending.patient) throw error;
      }
    }
  }

  /**
   * Listens until the connection is closed, or returns the refusal if the room or the seat has gone.
   * A hidden tab lets go, since a browser has few connections to one host.
   * @param {string} query
   * @param {(parts: Record<string, any> | null) => void} hear Gets the parts that changed. In a break it gets null,
   *   and afterwards all the parts.
   */
  async listen(query, hear) {
    const { signal } = this;
    const restart = () => this.#stream.abort();
    document.addEventListener('visibilitychange', restart, { signal });
    addEventListener('online', restart, { signal });
    for (let failures = 0; !signal.aborted; ) {
      const stream = (this.#stream = new AbortController());
      const restarted = new Promise((resume) => stream.signal.addEventListener('abort', resume));
      if (document.hidden) {
        await restarted;
        continue;
      }
      const refusal = await this.#read(query, stream, (parts) => {
        failures = 0;
        hear(parts);
      });
      if (isGone(refusal)) return refusal;
      if (stream.signal.aborted) continue;
      if (failures++) hear(null);
      await Promise.race([restarted, pause(Math.min(150 * 2 ** failures, 2000) * (0.5 + Math.random()))]);
    }
  }

  /**
   * EventSource cannot send a header, and a key in the address would end up in a proxy's log.
   * @param {string} query
   * @param {AbortController} stream
   * @param {(parts: Record<string, any>) => void} hear
   */
  async #read(query, stream, hear) {
    let watchdog = setTimeout(() => stream.abort(), longestSilence);
    const options = { headers: { ...this.sending.headers, Accept: 'text/event-stream' }, signal: stream.signal };
    this.opened = performance.now();
    const response = await request(`${this.path}/events?${query}`, options).catch(() => null);
    const reader = response?.ok ? response.body?.pipeThrough(new TextDecoderStream()).getReader() : null;
    for (let unread = ''; reader; ) {
      const chunk = await reader.read().catch(() => null);
      if (!chunk || chunk.done) break;
      clearTimeout(watchdog);
      watchdog = setTimeout(() => stream.abort(), longestSilence);
      const events = (unread + chunk.value).split('\n\n');
      unread = events.pop() ?? '';
      // A slow phone draws only the last of the events that have piled up.
      if (events.length) hear(Object.assign({}, ...events.map((event) => JSON.parse(event.slice('data:'.length)))));
    }
    clearTimeout(watchdog);
    return reader ? null : response?.json().then(({ error }) => error, () => null);
  }
}
