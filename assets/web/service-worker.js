// Keeps one whole release for when there is no network. The build fills in its name and its files.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const RELEASE = "{{release}}";
const FILES = "{{files}}".split(" ").map((name) => `${RELEASE}/${name}`);
const PAGE = "index.html";
const MILLISECONDS_FOR_NETWORK = 3000;
/** Other sites can share the origin. */
const OURS = `uprising ${worker.registration.scope} `;
const CACHE = OURS + RELEASE;

async function keepRelease() {
  const page = await fetch(PAGE, { cache: "no-cache" });
  if (!(await page.clone().text()).includes(RELEASE)) throw new Error("the page is of another release");
  const cache = await caches.open(CACHE);
  // A release's files never change, so those that the page has just fetched need not come again.
  await cache.addAll(FILES.map((name) => new Request(name, { cache: "force-cache" })));
  // A server may have redirected, and such an answer cannot be given to a visit.
  await cache.put(PAGE, new Response(page.body, { headers: page.headers }));
  await worker.skipWaiting();
}

async function dropOlderReleases() {
  const older = (await caches.keys()).filter((name) => name.startsWith(OURS) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * The network comes first, so a new release is there at the next visit.
 * @param {Request} request
 */
async function page(request) {
  const kept = await caches.match(PAGE, { cacheName: CACHE });
  if (!kept) return fetch(request);
  const signal = AbortSignal.timeout(MILLISECONDS_FOR_NETWORK);
  const fresh = await fetch(PAGE, { cache: "no-cache", signal }).catch(() => undefined);
  return fresh?.ok ? new Response(await fresh.blob(), { headers: fresh.headers }) : kept;
}

/** @param {Request} request */
async function file(request) {
  return (await caches.match(request, { cacheName: CACHE })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepRelease()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlderReleases()));
worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const name = (origin + pathname).slice(worker.registration.scope.length);
  if (name === "" || name === PAGE) event.respondWith(page(event.request));
  else if (FILES.includes(name)) event.respondWith(file(event.request));
});
