// Runs one engine. Go's wasm_exec.js comes before this; server/internal/engine defines `answer`.
/** @import {Part} from './workers.js' */

const scope = /** @type {any} */ (self);

/** @param {MessageEvent<{path: string, body: string | ArrayBuffer}>} request */
function answer({ data: { path, body } }) {
  const bytes = typeof body === 'string' ? new TextEncoder().encode(body) : new Uint8Array(body);
  scope.answer(path, bytes, (/** @type {Part} */ part) => scope.postMessage(part, [part.content.buffer]));
}

/** @param {WebAssembly.Module} module */
async function run(module) {
  const go = new scope.Go();
  const running = go.run(await WebAssembly.instantiate(module, go.importObject));
  if (scope.answer) {
    scope.onmessage = answer;
    scope.postMessage('ready');
  }
  await running;
}

// The program ends only if it fails, as when memory runs out.
scope.onmessage = (/** @type {MessageEvent} */ { data }) => run(data).finally(() => scope.postMessage('ended'));

export {};
