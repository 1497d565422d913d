// The service worker of an exported page. It asks the network first, so that a new export shows at once.

/** @typedef {Event & { request: Request, waitUntil(work: unknown): void, respondWith(response: unknown): void }} Visit */

const ROOT = new URL(".", location.href).href;
const scope = /** @type {{ skipWaiting(): void, clients: { claim(): unknown } }} */ (/** @type {unknown} */ (self));
/** A game's own net is kept once it has been used, and the engine can draw any picture. */
const LEFT_FOR_LATER = /^games\/|\.net$/;

async function keepAll() {
  const names = Object.keys(await (await fetch("export.json", { cache: "no-cache" })).json());
  const wanted = ["./", ...names.filter((name) => !LEFT_FOR_LATER.test(name))];
  await (await caches.open(ROOT)).addAll(wanted.map((name) => new Request(name, { cache: "no-cache" })));
  scope.skipWaiting();
}

/** @param {Request} request */
async function kept(request) {
  const response = await (await caches.open(ROOT)).match(request, { ignoreSearch: true, ignoreVary: true });
  return response ?? new Response(null, { status: 504 });
}

addEventListener("install", (event) => /** @type {Visit} */ (event).waitUntil(keepAll()));
// Each page asks for this. A claim on `activate` misses a page that is just loading, and in Firefox it may then never
// end, which keeps every worker from starting.
addEventListener("message", () => scope.clients.claim());
addEventListener("fetch", (event) => {
  const visit = /** @type {Visit} */ (event);
  if (visit.request.url.startsWith(ROOT)) visit.respondWith(fetch(visit.request).catch(() => kept(visit.request)));
});
// A browser installs this anew when its text has changed, so an export ends it with the checksum of all files:
