// Hands requests to engines in workers. An engine cannot be interrupted, so work that must stop ends with its worker.

/**
 * @typedef {{module: WebAssembly.Module, script: string, whole: boolean}} Program
 * @typedef {object} Part Of an answer. With `heavy`, it is void: the request needs the whole engine.
 * @property {number} status
 * @property {Record<string, string>} headers
 * @property {Uint8Array<ArrayBuffer>} content
 * @property {boolean} done
 * @property {boolean} heavy
 * @typedef {{worker: Worker, program: Program, ready: boolean, job: Job | null, since: number, timer: number}} Runner
 */

const mostWorkers = 3;
/** In milliseconds: how long a request may hold up others, or run on unwanted. A new worker takes about as long. */
const patience = 300;
/** Fits stop by themselves after 10 s, and exports after a minute. These limits are for work that fails to. */
const [longestFit, longestOther] = [25_000, 180_000];

const tooLong = 'This took too long, and was stopped. Try fewer points.';
const crashed = 'The browser could not finish this, perhaps for lack of memory. Your notebook is untouched.';
const notFetched = 'This needs a part of Marginalia that has not been fetched yet. Check the connection, and try again.';

/** One request, and the answer as fetch would give it. */
class Job {
  heavy = false;
  /** @type {ReadableStreamDefaultController | null} */
  #stream = null;
  /** @type {(response: Response) => void} */
  #resolve = () => {};
  /** @type {(error: unknown) => void} */
  #reject = () => {};
  /** @type {Promise<Response>} */
  response = new Promise((resolve, reject) => ([this.#resolve, this.#reject] = [resolve, reject]));
  over = false;

  /**
   * @param {string} path
   * @param {string | ArrayBuffer} body
   */
  constructor(path, body) {
    this.request = { path, body };
  }

  /** @param {Part} part */
  take({ status, headers, content, done }) {
    if (this.over) return;
    this.over = done;
    if (!this.#stream) {
      const body = done ? content : new ReadableStream({ start: (stream) => void (this.#stream = stream) });
      this.#resolve(new Response(body, { status, headers }));
    }
    this.#stream?.enqueue(content);
    if (done) this.#stream?.close();
  }

  /** @param {unknown} error */
  fail(error) {
    if (this.over) return;
    this.over = true;
    this.#reject(error);
    this.#stream?.error(error);
  }
}

export class Workers {
  /** Whether an engine has ever been ready. */
  started = false;
  /** @type {Program | null} */
  #program = null;
  /** @type {Job[]} */
  #waiting = [];
  /** @type {Set<Runner>} */
  #runners = new Set();
  #fetchingWhole = false;
  #timer = 0;

  /** @param {() => Promise<Program>} fetchWhole */
  constructor(fetchWhole) {
    this.fetchWhole = fetchWhole;
  }

  /**
   * Runs requests with this program from now on, once it has proved that it starts.
   * @param {Program} program
   */
  async use(program) {
    await this.#launch(program);
    [this.#program, this.started] = [program, true];
    this.#dispatch();
  }

  /**
   * @param {string} path
   * @param {string | ArrayBuffer} body
   * @param {AbortSignal | null} [signal]
   */
  ask(path, body, signal) {
    signal?.throwIfAborted();
    const job = new Job(path, body);
    signal?.addEventListener('abort', () => {
      job.fail(signal.reason);
      for (const runner of this.#runners) if (runner.job === job) this.#endAfter(runner, patience);
    });
    this.#waiting.push(job);
    this.#dispatch();
    return job.response;
  }

  #dispatch() {
    clearTimeout(this.#timer);
    this.#waiting = this.#waiting.filter((job) => !job.over);
    const program = this.#program;
    const next = () => this.#waiting.find((job) => program?.whole || !job.heavy);
    if (!program) return;
    for (const runner of this.#runners) {
      if (!runner.ready || runner.job) continue;
      if (runner.program === program) this.#give(runner, next());
      else if (!runner.program.whole) this.#end(runner);
    }
    const runners = [...this.#runners].filter((runner) => runner.program === program);
    if (runners.length >= mostWorkers || runners.some(({ ready }) => !ready) || (runners.length && !next())) return;
    const wait = Math.max(...runners.map(({ since }) => since)) + patience - performance.now();
    if (wait > 0) this.#timer = setTimeout(() => this.#dispatch(), wait);
    else this.#launch(program).then(() => this.#dispatch(), (error) => this.#failWaiting(() => !runners.length, error));
  }

  /** @param {Program} program */
  #launch(program) {
    return new Promise((resolve, reject) => {
      const worker = new Worker(program.script);
      /** @type {Runner} */
      const runner = { worker, program, ready: false, job: null, since: 0, timer: 0 };
      const fail = () => {
        this.#end(runner, crashed);
        if (runner.ready) this.#dispatch();
        reject(new Error(crashed));
      };
      worker.onerror = worker.onmessageerror = fail;
      worker.onmessage = ({ data }) => {
        if (data === 'ready') resolve((runner.ready = true));
        else if (data === 'ended') fail();
        else this.#hear(runner, data);
      };
      worker.postMessage(program.module);
      this.#runners.add(runner);
    });
  }

  /**
   * @param {Runner} runner
   * @param {Job} [job]
   */
  #give(runner, job) {
    if (!job) return;
    this.#waiting.splice(this.#waiting.indexOf(job), 1);
    [runner.job, runner.since] = [job, performance.now()];
    runner.worker.postMessage(job.request);
    this.#endAfter(runner, job.request.path === '/ui/cell' ? longestFit : longestOther);
  }

  /**
   * @param {Runner} runner
   * @param {Part} part
   */
  #hear(runner, part) {
    const { job } = runner;
    if (!job) return;
    if (part.heavy) {
      runner.job = null;
      this.#end(runner); // from now on, it would call every request heavy
      job.heavy = true;
      this.#waiting.push(job);
      this.#needWhole();
    } else {
      job.take(part);
      if (!part.done) return;
      clearTimeout(runner.timer);
      runner.job = null;
    }
    this.#dispatch();
  }

  async #needWhole() {
    if (this.#fetchingWhole || this.#program?.whole) return;
    this.#fetchingWhole = true;
    await this.fetchWhole().then((whole) => this.use(whole))
      .catch((cause) => this.#failWaiting((job) => job.heavy, new Error(notFetched, { cause })));
    this.#fetchingWhole = false;
  }

  /**
   * @param {(job: Job) => boolean} chosen
   * @param {unknown} error
   */
  #failWaiting(chosen, error) {
    for (const job of this.#waiting.filter(chosen)) job.fail(error);
  }

  /**
   * @param {Runner} runner
   * @param {number} time
   */
  #endAfter(runner, time) {
    clearTimeout(runner.timer);
    runner.timer = setTimeout(() => {
      this.#end(runner, tooLong);
      this.#dispatch();
    }, time);
  }

  /**
   * @param {Runner} runner
   * @param {string} [reason] What its request is told.
   */
  #end(runner, reason) {
    clearTimeout(runner.timer);
    runner.worker.terminate();
    runner.job?.fail(new Error(reason));
    runner.job = null;
    this.#runners.delete(runner);
  }
}
