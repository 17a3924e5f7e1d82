/** Runs a page's tables and routes. See petteia/site/device/app.py. */

import { database } from "./database.js";
import { fail, startPython, taken } from "./python.js";

const tabs = new BroadcastChannel("petteia");
/** @type {Promise<any>} */
let started;
/** @type {Map<number, any>} */
const sockets = new Map();
/** @type {Map<number, (message: {answer?: Uint8Array, error?: string}) => void>} */
const thinking = new Map();
let jobs = 0;

const browser = {
  /** @param {string} text */
  broadcast: (text) => tabs.postMessage(text),
  wake_bots: () => postMessage({ kind: "wake-bots" }),
  /** @type {(job: any, background: boolean) => Promise<unknown>} */
  think(job, background) {
    const id = ++jobs;
    postMessage({ kind: "think", id, job: job.toJs(), background });
    return new Promise((resolve, reject) => {
      thinking.set(id, ({ answer, error }) => (answer ? resolve(answer) : reject(new DOMException("", error))));
    }).finally(() => thinking.delete(id));
  },
};

/** @param {any} places */
async function start(places) {
  const app = (await startPython(places, "petteia.site.device.app")).App(database, browser);
  tabs.onmessage = ({ data }) => app.hear(data);
  postMessage({ kind: "ready" });
  return app;
}

/** @type {Record<string, (app: any, message: any) => unknown>} */
const handlers = {
  async request(app, { id, method, path, token, content, wantsPage }) {
    const answer = await app.request(method, path, token, new Uint8Array(content), wantsPage);
    const [status, mediaType, filename, text] = taken(answer);
    postMessage({ kind: "answer", id, status, mediaType, filename, text });
  },
  open(app, { id, table }) {
    const deliver = (/** @type {string} */ text) => postMessage({ kind: "message", id, text });
    /** @type {(code: number, reason: string) => void} */
    const closed = (code, reason) => postMessage({ kind: "closed", id, code, reason });
    sockets.set(id, app.connect(table, deliver, closed));
  },
  send: (_, { id, text }) => sockets.get(id).send(text),
  close(_, { id }) {
    sockets.get(id).close();
    sockets.get(id).destroy();
    sockets.delete(id);
  },
  thought: (_, message) => thinking.get(message.id)?.(message),
};

onmessage = async ({ data }) => {
  try {
    if (data.kind === "start") await (started = start(data));
    else await handlers[data.kind](await started, data);
  } catch (error) {
    fail(error);
  }
};
