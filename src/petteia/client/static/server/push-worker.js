/** The service worker: it shows pushed alerts, and opens their tables. It caches nothing. */

const worker = /** @type {any} */ (self); // the types of workers and of pages cannot be loaded together

worker.addEventListener("install", () => worker.skipWaiting());

// optional: push_event
worker.addEventListener("push", (/** @type {any} */ event) => {
  const { text, path } = event.data.json();
  const options = { body: text, tag: path, renotify: true, data: path, icon: "/static/icon-192.png" };
  // optional: showNotification
  event.waitUntil(worker.registration.showNotification("Petteia", options));
});

/** @param {URL} address */
async function showPage(address) {
  /** @type {{url: string, focus: () => unknown}[]} */
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const open = pages.find(({ url }) => new URL(url).pathname === address.pathname);
  return open ? open.focus() : worker.clients.openWindow(address.href);
}

// optional: notificationclick_event
worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(showPage(new URL(event.notification.data, location.origin)));
});
