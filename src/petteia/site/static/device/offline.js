/** The service worker: installing it, and moving on to a new version. */

import { root } from "./addresses.js";
import { isLoading } from "./table-link.js";

const PATIENCE_MS = 3000;
/** @type {ServiceWorkerContainer | undefined} there is none without HTTPS */
const workers = navigator.serviceWorker;

/** It fetches NumPy too, so it waits for what play needs first. */
export function keepForOffline() {
  const register = async () => {
    const registration = await workers?.register(`${root}service-worker.js`).catch(() => undefined);
    const installing = registration?.active ? null : registration?.installing;
    /** @param {boolean} saved */
    const tell = (saved) => dispatchEvent(new CustomEvent("offline-ready", { detail: saved }));
    if (!installing) return tell(Boolean(registration));
    installing.onstatechange = () => {
      if (["activated", "redundant"].includes(installing.state)) tell(installing.state === "activated");
    };
  };
  if (isLoading()) addEventListener("python-ready", register);
  else register();
}

/** Have a new version that is waiting take over, and reload. It will not while another page is open. */
export async function takeUpdate() {
  const waiting = (await workers?.getRegistration(root).catch(() => undefined))?.waiting;
  if (!workers?.controller || !waiting) return;
  workers.oncontrollerchange = () => location.reload();
  await new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    setTimeout(resolve, PATIENCE_MS);
    waiting.postMessage("take over", [port2]);
  });
}
