// The service worker, which keeps a whole publication. server/internal/publish puts the list of its files before this.

/**
 * @typedef {object} Publication Its addresses are from the site's root.
 * @property {string} version
 * @property {string[]} pages
 * @property {string[]} assets These have a hash in their addresses, and so never change.
 * @property {string} onDemand An asset that is kept only once it has been needed.
 * @property {string} mark Text that every page of this publication holds.
 * @typedef {Event & {waitUntil(work: Promise<unknown>): void}} Extendable
 * @typedef {Extendable & {request: Request, respondWith(answer: Promise<Response>): void}} FetchEvent
 */

const scope = /** @type {any} */ (self);
/** @type {Publication} */
const { version, pages, assets, onDemand, mark } = scope.publication;
/** @type {string} */
const root = scope.registration.scope;
/** Other sites on this host have caches too. */
const family = `marginalia ${root} `;
const own = () => caches.open(family + version);
/** In milliseconds: how long a page waits for its host before the kept copy is shown. */
const patience = 2500;

/** @param {string} address */
const fetchAsset = async (address) => (await caches.match(address)) ?? fetch(address, { cache: 'force-cache' });

/** A host that is midway through an update fails this, and the browser tries again at the next visit. */
async function install() {
  const cache = await own();
  await Promise.all([...assets, ...pages].map(async (name, i) => {
    const isAsset = i < assets.length;
    const response = await (isAsset ? fetchAsset(root + name) : fetch(root + name, { cache: 'no-cache' }));
    if (!response.ok || !(isAsset || (await response.clone().text()).includes(mark))) {
      throw new Error(`${name} is not of this publication.`);
    }
    await cache.put(root + name, response);
  }));
  const fetchedBefore = await caches.match(root + onDemand);
  if (fetchedBefore) await cache.put(root + onDemand, fetchedBefore);
  await scope.skipWaiting();
}

async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(family) && name !== family + version);
  await Promise.all([scope.clients.claim(), ...older.map((name) => caches.delete(name))]);
}

/**
 * The host is asked first, so that a new publication shows at once.
 * @param {URL} address
 * @param {string} folder
 */
async function page(address, folder) {
  const kept = await (await own()).match(root + folder);
  const fresh = fetch(address, { cache: 'no-cache', redirect: 'manual' });
  if (!kept) return fresh;
  const late = new Promise((resume) => setTimeout(resume, patience));
  const answer = await Promise.race([fresh.catch(() => null), late]);
  if (answer instanceof Response && answer.status < 500) return answer;
  // A page finds the root by counting folders, so its address needs the slash that a host would add.
  return /\/(index\.html)?$/.test(address.pathname) ? kept : Response.redirect(root + folder + address.search);
}

/**
 * @param {FetchEvent} event
 * @param {string} name
 */
async function asset(event, name) {
  const cache = await own();
  const kept = await cache.match(root + name);
  if (kept) return kept;
  const response = await fetch(root + name);
  if (response.ok) event.waitUntil(cache.put(root + name, response.clone()));
  return response;
}

scope.oninstall = (/** @type {Extendable} */ event) => event.waitUntil(install());
scope.onactivate = (/** @type {Extendable} */ event) => event.waitUntil(activate());
scope.onfetch = (/** @type {FetchEvent} */ event) => {
  const { url, method, mode } = event.request;
  if (method !== 'GET' || !url.startsWith(root)) return;
  const name = url.slice(root.length).replace(/[?#].*/, '');
  const folder = name.replace(/index\.html$/, '').replace(/[^/]$/, '$&/');
  if (name === onDemand || assets.includes(name)) event.respondWith(asset(event, name));
  else if (mode === 'navigate' && pages.includes(folder)) event.respondWith(page(new URL(url), folder));
};

export {};
