// A connection that hangs never fails by itself. This tells one from a slow fit, by asking the server if it is there.
import { banner } from './page.js';
import { request } from './request.js';

/** In milliseconds: how long a request is left alone, and how long the server has to say that it is there. */
const [checkEvery, checkTime] = [4000, 4000];
/** A fit has ten seconds. Past the first of these the reader is told; past the second, no queue explains the wait. */
const [tooLong, longest] = [15_000, 60_000];

const warning = 'No answer has come: the connection hangs, or the server is very busy. Your edits are kept.';

const isThere = () => request('healthz', { cache: 'no-store', signal: AbortSignal.timeout(checkTime) })
  .then(() => true, () => false);

/** Whether the server was silent when last asked. What is sent then is likely lost, even if the line comes back. */
let silent = false;

/**
 * Watches one attempt at a request, until `end` is called. Its signal aborts when the attempt has hung.
 * @param {AbortSignal} [cancelled] Aborts it too.
 */
export function watchForHanging(cancelled) {
  const attempt = new AbortController();
  const abort = () => attempt.abort();
  const sentInSilence = silent;
  let [ended, told, timer] = [false, false, setTimeout(check, checkEvery)];
  const watch = {
    signal: attempt.signal,
    began: Date.now(),
    hung: false,
    end() {
      ended = true;
      silent &&= attempt.signal.aborted;
      clearTimeout(timer);
      cancelled?.removeEventListener('abort', abort);
      if (told) banner('hanging');
    },
  };

  async function check() {
    const there = await isThere();
    if (ended) return;
    const waited = Date.now() - watch.began;
    silent = !there;
    watch.hung = silent || sentInSilence || waited > longest;
    if (watch.hung) return abort();
    told = waited > tooLong;
    if (told) banner('hanging', warning);
    timer = setTimeout(check, checkEvery);
  }

  if (cancelled?.aborted) abort();
  cancelled?.addEventListener('abort', abort);
  return watch;
}
