/** Calls to the server. */

import { keepTable } from "./memory.js";

export class Refusal extends Error {
  /**
   * @param {number} status 0 if the server could not be reached
   * @param {string} reason
   */
  constructor(status, reason) {
    super(reason);
    this.status = status;
  }
}

/**
 * @param {string} path
 * @param {{method?: string, token?: string, body?: object}} options a Blob is sent as it is
 */
export async function call(path, { method = "POST", token, body } = {}) {
  /** @type {Record<string, string>} */
  const headers = { "Content-Type": "application/json" };
  if (token) headers.Authorization = `Bearer ${token}`;
  const sent = body instanceof Blob ? body : body && JSON.stringify(body);
  const response = await fetch(path, { method, headers, body: sent }).catch(() => null);
  if (!response) throw new Refusal(0, "The server cannot be reached.");
  if (response.ok) return response;
  const { reason, rule } = await response.json().catch(() => ({ reason: "The server failed." }));
  throw new Refusal(response.status, rule ? `${reason} (${rule})` : reason);
}

/** @param {unknown} error */
export const reasonOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * Go to a table that the server has just made for us.
 * @param {Response} response
 */
export async function enter(response) {
  /** @type {{id: string, seats: ({token: string} | null)[], host: {token: string}, over?: boolean}} */
  const { id, seats, host, over } = await response.json();
  const held = seats.flatMap((seat, number) => (seat ? [{ token: seat.token, number }] : []));
  const tokens = held.length ? held.map(({ token }) => token) : [host.token];
  keepTable(id, tokens, held.length ? held.map(({ number }) => number) : [null]);
  location.assign(over ? `/tables/${id}/replay` : `/tables/${id}#${tokens.join(",")}`);
}
