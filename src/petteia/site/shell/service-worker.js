/** Keeps one whole version of the site for use offline. The build fills in `site`. */

/** @type {{version: string, page: string, files: Record<string, string>}} files have their hashes */
const site = JSON.parse("$site");
const context = /** @type {any} */ (self);
const { scope } = context.registration;
const CACHE = `petteia ${scope} ${site.version}`;
const UNVERSIONED = ["manifest.json", "icon-192.png", "icon-512.png"];

/** If any file is missing or wrong, the install fails and the version before stays. */
async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(UNVERSIONED);
  const files = Object.entries(site.files);
  // A few at a time, since each is held in memory to be checked.
  const keepRest = async () => {
    for (let file; (file = files.pop());) {
      const [name, integrity] = file;
      const known = await caches.match(name);
      await (known ? cache.put(name, known) : cache.add(new Request(name, { integrity })));
    }
  };
  await Promise.all([keepRest(), keepRest(), keepRest()]);
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(`petteia ${scope} `) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await context.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const path = request.url.split(/[?#]/)[0];
  if (request.mode === "navigate" && [scope, `${scope}index.html`].includes(path)) {
    return new Response(site.page, { headers: { "Content-Type": "text/html; charset=utf-8" } });
  }
  return (await caches.match(request, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

/** The home page asks a waiting version to take over. It does so if no other page is open. */
async function takeOver(/** @type {MessagePort} */ port) {
  /** @type {{url: string}[]} */
  const pages = await context.clients.matchAll({ includeUncontrolled: true });
  const alone = pages.filter(({ url }) => url.startsWith(scope)).length <= 1;
  if (alone) context.skipWaiting();
  else port.postMessage("later");
}

context.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
context.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
context.addEventListener("fetch", (/** @type {any} */ event) => event.respondWith(answer(event.request)));
context.addEventListener("message", (/** @type {any} */ event) => event.waitUntil(takeOver(event.ports[0])));
