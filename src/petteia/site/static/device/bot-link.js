/** Queues jobs for the worker in which bots think. What a person waits for goes first. */

import { showFailure } from "./banner.js";
import { startWorker } from "./workers.js";

const SECONDS = 180; // for one job, on a slow phone that may first have to fetch NumPy
const BACKGROUND_SECONDS = 900;

/**
 * @typedef {object} Job
 * @property {Uint8Array} job
 * @property {boolean} background
 * @property {(answer: Uint8Array) => void} resolve
 * @property {(error: Error) => void} reject
 */

/** @type {Worker | undefined} */
let worker;
/** @type {Job[]} */
const queue = [];
/** @type {Job | undefined} */
let running;
let ticker = 0;

export const wakeBots = () => (worker ??= startWorker("bot-worker.js", 0, receive));

/** @type {(job: Uint8Array, background: boolean) => Promise<Uint8Array>} */
export const think = (job, background) =>
  new Promise((resolve, reject) => {
    queue.push({ job, background, resolve, reject });
    queue.sort((one, other) => Number(one.background) - Number(other.background));
    runNext();
  });

function runNext() {
  if (running || !(running = queue.shift())) return;
  wakeBots().postMessage({ kind: "job", job: running.job });
  // Ticks are counted, since a timeout would also count the time that the device slept.
  let left = running.background ? BACKGROUND_SECONDS : SECONDS;
  ticker = setInterval(() => --left || giveUp(), 1000);
}

function finish() {
  clearInterval(ticker);
  const done = running;
  running = undefined;
  runNext();
  return done;
}

function giveUp() {
  worker?.terminate();
  worker = undefined;
  finish()?.reject(new DOMException("", "TimeoutError"));
}

/** @param {any} message */
function receive(message) {
  if (message.kind === "answer") finish()?.resolve(message.answer);
  if (message.kind === "failed") {
    // The job stays unanswered, so that no weaker bot moves in its place.
    clearInterval(ticker);
    showFailure(message.reason);
  }
}
