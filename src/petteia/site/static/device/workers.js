/** Starts a worker that runs Python. */

import { app, build, root } from "./addresses.js";

/**
 * @param {string} script
 * @param {number} bytes that it must download, if it is to report its progress
 * @param {(message: any) => void} receive
 */
export function startWorker(script, bytes, receive) {
  const worker = new Worker(new URL(script, import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => receive(data);
  worker.onerror = ({ message }) => receive({ kind: "failed", reason: message ?? "A file could not be fetched." });
  worker.postMessage({ kind: "start", app, python: `${root}${build.python}/`, lazy: build.lazy, bytes });
  // A phone has no memory to spare for a page that only the Back button can reach.
  addEventListener("pagehide", () => worker.terminate());
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  return worker;
}
