// Runs ahead of a published page's own script, and takes the requests that would go to a server.
import { compile, download } from './download.js';
import { Workers } from './workers.js';

/** @typedef {{address: string, size: number}} Download */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {{light?: Download, whole: Download, glue: string, worker: string}} */
const files = JSON.parse(byId('marginalia-engine').textContent);
const single = !files.light;
if (single) document.querySelector('base')?.setAttribute('href', location.href.replace(/[?#].*/, ''));
const root = new URL(document.baseURI);

/** In milliseconds: a wait shorter than the first needs no sign, and the second is the longest between attempts. */
const [brief, longestPause] = [400, 30_000];

const status = byId('engine-status');
const bar = /** @type {HTMLProgressElement} */ (status.lastElementChild);
let showing = 0;

/** @param {string} words None hides the sign. */
function say(words, withProgress = true) {
  clearTimeout(showing);
  const show = () => {
    [status.hidden, bar.hidden] = [!words, !withProgress];
    status.children[0].textContent = words;
  };
  if (words && withProgress) showing = setTimeout(show, brief);
  else show();
}

/**
 * @param {Download} program
 * @param {string} words
 */
async function load(program, words) {
  say(words);
  const [module, ...scripts] = await Promise.all([
    compile(new URL(program.address, root), (bytes) => (bar.value = bytes / program.size)),
    ...[files.glue, files.worker].map(async (address) => (await download(new URL(address, root))).text()),
  ]);
  scripts.push(`self.onlyNotebooks = ${'onlyNotebooks' in status.dataset};`);
  // A page opened from a file may start a worker only from a blob.
  const script = URL.createObjectURL(new Blob([scripts.join('\n')], { type: 'text/javascript' }));
  return { module, script, whole: program === files.whole };
}

const workers = new Workers(() => load(files.whole, 'Fetching the part that does this…').finally(() => say('')));

async function start() {
  if (!('WebAssembly' in window && 'DecompressionStream' in window)) {
    return say('This browser cannot make the figures live. It needs WebAssembly, and in Safari version 16.4.', false);
  }
  for (let pause = 1000; !workers.started; pause = Math.min(2 * pause, longestPause)) {
    try {
      await workers.use(await load(files.light ?? files.whole, 'Making the figures live…'));
    } catch {
      say('The figures are not live yet. Check the connection, or reload the page. Your edits are kept.', false);
      await new Promise((resume) => setTimeout(resume, pause));
    }
  }
  say('');
}

/** Browsers have service workers only over HTTPS, and may refuse one in a frame. The site then needs its host. */
async function keepForOffline() {
  try {
    if (!single) await navigator.serviceWorker.register(new URL('sw.js', root));
  } catch {
    // Everything else works.
  }
}

function prepareList() {
  const opener = document.querySelector('[data-opener]')?.getAttribute('data-opener');
  const forward = () => opener && /[?&]n=|#notebook=/.test(location.href)
    && location.replace(new URL(opener + location.search + location.hash, root));
  forward();
  addEventListener('hashchange', forward);
  for (const code of /** @type {NodeListOf<HTMLInputElement>} */ (document.querySelectorAll('[data-embed-code]'))) {
    code.value = code.defaultValue.replace('src="', () => `src="${root.href}`);
    code.onclick = () => code.select();
  }
}

/** @type {Engine} */
globalThis.marginaliaEngine = {
  get started() {
    return workers.started;
  },
  async fetch(address, options = {}) {
    const path = address.href.slice(new URL('.', root).href.length - 1);
    // There is no store of spares. The page waits to hear that, and must not wait for the engine.
    if (path.startsWith('/ui/spares')) return new Response('{"store": ""}');
    if (options.method !== 'POST') return single ? new Response(null, { status: 404 }) : download(address);
    const { body } = options;
    return workers.ask(path, typeof body === 'string' ? body : await new Response(body).arrayBuffer(), options.signal);
  },
};

document.documentElement.classList.add('published');
prepareList();
// Downloads go in this order: the page's scripts, which take early edits, then the engine, then the offline copy.
document.addEventListener('DOMContentLoaded', async () => {
  if (document.getElementById('notebook')) await start();
  keepForOffline();
});
