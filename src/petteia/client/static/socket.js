/** A table's socket, which reconnects by itself. */

import { expand } from "./diff.js";
import { openSocket } from "./host.js";

const FINAL = 4000;
const AGAIN = 4001; // the page's seats have changed, so it must greet anew
const REVOKED = 4002; // none of its tokens holds
const QUIET_MS = 20_000; // a connection that a sleeping phone or a router has cut never says so
const ANSWER_MS = 8000;

export class TableSocket {
  /** @type {WebSocket | undefined} */
  #socket;
  #failures = 0;
  #timer = 0;
  #ended = false;

  /**
   * @param {string} path
   * @param {object} handlers
   * @param {() => object} handlers.greeting
   * @param {(message: any) => void} handlers.onMessage
   * @param {(reason: string, final: boolean, revoked: boolean) => void} handlers.onLost
   */
  constructor(path, handlers) {
    this.path = path;
    this.handlers = handlers;
    this.#open();
    addEventListener("online", () => this.#check());
    document.addEventListener("visibilitychange", () => document.hidden || this.#check());
  }

  #open() {
    const socket = (this.#socket = openSocket(this.path));
    this.#after(ANSWER_MS, () => this.#lose(0, ""));
    /** @type {Map<string, string[][]>} */
    const known = new Map();
    socket.onopen = () => this.send(this.handlers.greeting());
    socket.onmessage = (event) => {
      this.#failures = 0;
      this.#after(QUIET_MS, () => this.#check());
      const message = JSON.parse(event.data);
      expand((message.sidebar ?? message).regions ?? {}, known);
      if (!message.pong) this.handlers.onMessage(message);
    };
    socket.onclose = ({ code, reason }) => this.#lose(code, reason);
  }

  #check() {
    if (this.#ended) return;
    if (!this.#socket) return this.#open();
    this.send({ ping: true });
    this.#after(ANSWER_MS, () => this.#lose(0, ""));
  }

  /**
   * @param {number} code
   * @param {string} reason
   */
  #lose(code, reason) {
    if (this.#socket) {
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = undefined;
    clearTimeout(this.#timer);
    if (code === AGAIN) return this.#open();
    this.#ended = code === FINAL || code === REVOKED;
    this.handlers.onLost(reason, this.#ended, code === REVOKED);
    // A refusal has a reason, and is not cured in a moment.
    const wait = reason ? 10_000 : Math.min(250 * ++this.#failures, 2000);
    if (!this.#ended) this.#after(wait, () => this.#open());
  }

  /**
   * @param {number} ms
   * @param {() => void} act
   */
  #after(ms, act) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, ms);
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }
}
