// Serves the site from a cache. site.py puts VERSION above this, and FILES, which has each file's
// hash. They change with the files, which makes the browser install the worker again.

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
  if (Object.hasOwn(FILES, path)) event.respondWith(cachedOrFetched(path, event.request));
  else if (path === "share" && event.request.method === "POST") {
    event.respondWith(keepShared(event.request));
  }
});

/** Another app has shared a picture or a text. It stays on the device, where the page takes it. */
async function keepShared(request) {
  const form = await request.formData();
  const picture = form.get("picture");
  const cache = await caches.open("wordle-tree-shared");
  await cache.put("share", new Response(picture?.size ? picture : form.get("text") || ""));
  return Response.redirect(`${registration.scope}#solve`, 303);
}

/**
 * The query gets past most caches on the way. If one still gives an old file, its hash fails the
 * install, so the old version stays in use and the page tries again later.
 */
async function fillCache() {
  const request = ([file, integrity]) =>
    new Request(`${file}?${VERSION}`, { integrity, cache: "reload" });
  const cache = await caches.open(CACHE);
  await cache.addAll(Object.entries(FILES).map(request));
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
