/** Calls to the server. */

import { pageUrl, request } from "./host.js";
import { withPassword } from "./password.js";
import { keepTable } from "./storage.js";

export class Refusal extends Error {
  /**
   * @param {number} status 0 if the server could not be reached
   * @param {string} reason
   * @param {string} rule the id of the rule that forbids a move
   */
  constructor(status, reason, rule = "") {
    super(reason);
    this.status = status;
    this.rule = rule;
  }
}

/**
 * @param {string} path
 * @param {{method?: string, token?: string, body?: object}} options a Blob is sent as it is
 */
export async function call(path, { method = "POST", token, body } = {}) {
  /** @type {Record<string, string>} */
  const headers = { "Content-Type": "application/json", Prefer: "return=minimal" };
  if (token) headers.Authorization = `Bearer ${token}`;
  const sent = body instanceof Blob ? body : body && JSON.stringify(body);
  const response = await request(path, { method, headers, body: sent }).catch(() => null);
  if (!response) throw new Refusal(0, "The server cannot be reached.");
  if (response.ok) return response;
  const { reason, rule } = await response.json().catch(() => ({ reason: "The server failed." }));
  throw new Refusal(response.status, reason, rule ?? "");
}

/** @param {unknown} error */
export const reasonOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Make a table and go to it, asking for the server's password if it has one.
 * @param {string} path
 * @param {object} body
 */
export const makeTable = (path, body) => enterOnce(() => withPassword((token) => call(path, { body, token })));

let entering = false;
addEventListener("pageshow", () => (entering = false)); // after the Back button

/**
 * Make a table and go to it, unless that is under way: a double click must make only one.
 * @param {() => Promise<Response>} make
 */
export async function enterOnce(make) {
  if (entering) return;
  entering = true;
  try {
    await enter(await make());
  } catch (error) {
    entering = false;
    throw error;
  }
}

/**
 * Go to a table that the server has just made for us.
 * @param {Response} response
 */
async function enter(response) {
  /** @type {{id: string, seats: ({token: string} | null)[], host: {token: string}, over?: boolean}} */
  const { id, seats, host, over } = await response.json();
  const held = seats.flatMap((seat, number) => (seat ? [{ token: seat.token, number }] : []));
  const tokens = held.length ? held.map(({ token }) => token) : [host.token];
  const stored = keepTable(id, tokens, held.length ? held.map(({ number }) => number) : [null]);
  location.assign(pageUrl(over ? `/tables/${id}/replay` : `/tables/${id}${stored ? "" : `#${tokens.join(",")}`}`));
}
