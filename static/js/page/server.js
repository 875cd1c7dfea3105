// Requests to the server, which wait out its busy spells and its absences.
import { watchForHanging } from './hanging.js';
import { banner } from './page.js';
import { engine, request } from './request.js';

/**
 * @typedef {object} Sending
 * @property {AbortSignal} [signal]
 * @property {Record<string, string>} [headers]
 * @property {boolean} [patient] Keep trying for as long as it takes.
 * @property {(text: string) => string} [onText] Hears the answer so far, and returns what to keep of it.
 * @property {(headers: Headers) => void} [onHeaders]
 */

/**
 * @template T
 * @param {string} path
 * @param {object | string | Blob} body
 * @param {(response: Response) => Promise<T>} read
 * @param {Sending} sending
 * @returns {Promise<T>}
 */
async function post(path, body, read, { signal, patient, headers, onHeaders }) {
  const content = typeof body === 'string' || body instanceof Blob ? body : JSON.stringify(body);
  for (let attempt = 0; ; attempt++) {
    let busy = '';
    // A file on its way up may fill the line, and so pass for a connection that hangs. An engine has no line.
    const watch = body instanceof Blob || engine ? null : watchForHanging(signal);
    try {
      const response = await request(path,
        { method: 'POST', body: content, headers, signal: watch?.signal ?? signal, cache: 'no-store' });
      onHeaders?.(response.headers);
      if (response.headers.has('Retry-After')) busy = (await refusal(response)).message;
      else if (response.status < 502) {
        if (!response.ok) throw await refusal(response);
        const answer = await read(response);
        failingSince = 0;
        banner('offline');
        return answer;
      }
    } catch (error) {
      // fetch throws a TypeError when the connection fails, also midway through an answer.
      if (watch?.hung) failingSince ||= watch.began;
      else if (!(error instanceof TypeError)) throw error;
    } finally {
      watch?.end();
    }
    if (!patient && attempt >= 3) throw new Error(busy || 'The server cannot be reached, and this needs it.');
    if (patient && !busy) noteFailure();
    const wait = busy ? 1000 : Math.min(100 * 2 ** attempt, 1500);
    await new Promise((resume) => setTimeout(resume, wait * (1 + Math.random() / 2)));
  }
}

let failingSince = 0;

/** One lost request is no news: a second server may answer the next. */
function noteFailure() {
  failingSince ||= Date.now();
  if (Date.now() - failingSince > 250) {
    banner('offline', 'The server cannot be reached. Your edits are kept, and the fits will catch up when it is back.',
      ['Download the notebook', 'download']);
  }
}

/** @param {Response} response */
async function refusal(response) {
  const answer = await response.json().catch(() => null);
  const message = answer?.error?.message ?? `The server answered ${response.status} ${response.statusText}.`;
  return Object.assign(new Error(message, { cause: response.status }), { code: answer?.error?.code });
}

/**
 * @param {string} path
 * @param {object | string | Blob} body
 * @param {Sending} [sending]
 */
export function postForText(path, body, sending = {}) {
  const { onText } = sending;
  return post(path, body, async (response) => {
    if (!onText || !response.body) return response.text();
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let text = '';
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) text = onText(text + chunk.value);
    return text;
  }, sending);
}

/**
 * @param {string} path
 * @param {object | string | Blob} body
 * @param {Sending} [sending]
 */
export const postForJSON = (path, body, sending = {}) => post(path, body, (response) => response.json(), sending);

/**
 * @param {string} path
 * @param {object} body
 * @param {Sending} [sending]
 */
export const postForFile = (path, body, sending = {}) => post(path, body, (response) => response.blob(), sending);
