/** The page's end of the worker that holds its tables. The worker starts when it is first needed. */

import { build, relinked } from "./addresses.js";
import { showFailure, showProgress, showUnsaved } from "./banner.js";
import { think, wakeBots } from "./bot-link.js";
import { startWorker } from "./workers.js";

/** @typedef {{status: number, mediaType: string, filename: string, text: string}} Answer */

/** @type {Worker | undefined} */
let worker;
let running = false;
/** @type {Answer | undefined} what every request gets once Python has failed */
let stopped;
let count = 0;
/** @type {Map<number, (message: any) => void>} by the number of a request or a socket */
const listeners = new Map();

/** @param {object} message */
function post(message) {
  worker ??= startWorker("table-worker.js", navigator.serviceWorker?.controller ? 0 : build.bytes, receive);
  worker.postMessage(message);
}

/** @param {any} message */
function receive(message) {
  const { kind, id } = message;
  if (kind === "progress") showProgress(message.fraction);
  else if (kind === "failed") stop(message.reason);
  else if (kind === "storage") showUnsaved(message.refused);
  else if (kind === "ready") ready();
  else if (kind === "wake-bots") wakeBots();
  else if (kind === "think") {
    think(message.job, message.background).then(
      (answer) => post({ kind: "thought", id, answer }),
      (error) => post({ kind: "thought", id, error: error.name }),
    );
  } else listeners.get(id)?.(message);
}

/** @param {string} cause */
function stop(cause) {
  showFailure(cause);
  const text = JSON.stringify({ reason: "Petteia has stopped. Reload the page." });
  stopped = { status: 503, mediaType: "application/json", filename: "", text };
  for (const listener of listeners.values()) listener({ kind: "answer", ...stopped });
}

function ready() {
  running = true;
  showProgress(null);
  dispatchEvent(new Event("python-ready"));
}

export const isLoading = () => worker !== undefined && !running;

/**
 * @param {{method: string, path: string, token: string, content: ArrayBuffer, wantsPage: boolean}} request
 * @returns {Promise<Answer>}
 */
export function ask(request) {
  const id = ++count;
  post({ kind: "request", id, ...request });
  const answered = new Promise((resolve) => {
    listeners.set(id, resolve);
  });
  return (stopped ? Promise.resolve(stopped) : answered).finally(() => listeners.delete(id));
}

/** As much of a WebSocket as socket.js uses. */
export class DeviceSocket {
  readyState = WebSocket.OPEN;
  /** @type {(() => void) | null} */
  onopen = null;
  /** @type {((event: {data: string}) => void) | null} */
  onmessage = null;
  /** @type {((event: {code: number, reason: string}) => void) | null} */
  onclose = null;
  #id = ++count;

  /** @param {string} table */
  constructor(table) {
    listeners.set(this.#id, (message) => {
      if (message.kind === "closed") this.onclose?.(message);
      else if (message.kind === "message") this.onmessage?.({ data: relinked(message.text) });
    });
    post({ kind: "open", id: this.#id, table });
    queueMicrotask(() => this.onopen?.());
  }

  /** @param {string} text */
  send(text) {
    // No network can cut this connection, and a busy worker must not be taken for a lost one.
    if (JSON.parse(text).ping) queueMicrotask(() => this.onmessage?.({ data: '{"pong":true}' }));
    else post({ kind: "send", id: this.#id, text });
  }

  close() {
    listeners.delete(this.#id);
    post({ kind: "close", id: this.#id });
  }
}
