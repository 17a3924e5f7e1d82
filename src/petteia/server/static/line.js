/** A table's socket, which mends itself. */

const FINAL = 4000;

export class Line {
  /** @type {WebSocket | undefined} */
  #socket;
  #failures = 0;

  /**
   * @param {string} path
   * @param {object} handlers
   * @param {() => object} handlers.greeting
   * @param {(message: any) => void} handlers.onMessage
   * @param {(reason: string, final: boolean) => void} handlers.onLost
   */
  constructor(path, handlers) {
    this.url = `${location.protocol.replace("http", "ws")}//${location.host}${path}`;
    this.handlers = handlers;
    this.#open();
  }

  #open() {
    const socket = (this.#socket = new WebSocket(this.url));
    socket.onopen = () => this.send(this.handlers.greeting());
    socket.onmessage = (event) => {
      this.#failures = 0;
      this.handlers.onMessage(JSON.parse(event.data));
    };
    socket.onclose = ({ code, reason }) => {
      this.handlers.onLost(reason, code === FINAL);
      if (code !== FINAL) setTimeout(() => this.#open(), Math.min(250 * ++this.#failures, 2000));
    };
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }
}
