// Serves the site from a cache. site.py puts VERSION and FILES above this. VERSION changes with the
// files, which makes the browser install the worker again, and so fetch them all afresh.

// Several sites may share one host, and so one set of caches.
const FAMILY = `wordle-tree ${registration.scope} `;
const CACHE = FAMILY + VERSION;

addEventListener("install", (event) => event.waitUntil(fillCache().then(() => skipWaiting())));
addEventListener("activate", (event) =>
  event.waitUntil(dropOldCaches().then(() => clients.claim())),
);
addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  const path = (url.origin + url.pathname).replace(registration.scope, "") || "index.html";
  if (FILES.includes(path)) event.respondWith(cachedOrFetched(path, event.request));
});

async function fillCache() {
  const cache = await caches.open(CACHE);
  // The query gets past any cache on the way that still holds the old file.
  await cache.addAll(FILES.map((file) => `${file}?${VERSION}`));
}

async function dropOldCaches() {
  const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
}

async function cachedOrFetched(path, request) {
  const cached = await caches.match(`${path}?${VERSION}`, { cacheName: CACHE });
  if (!cached) return fetch(request);
  // Some hosts redirect index.html, and a browser refuses a redirected response as a page.
  return new Response(cached.body, cached);
}
