/** This browser's player: its seats, and adding this device to a player by a code. */

import { all } from "../dom.js";
import { call } from "../requests.js";
import { keepTable, recall, remember, tables, tokensOf } from "../storage.js";
import { attempt, onSubmit } from "./forms.js";

const MOST_TABLES = 1000;

/**
 * Give the player the seats that this browser holds, and get tokens for the player's others.
 * @param {Record<string, string[]>} [held] by table; without it, every table
 */
export async function exchangeSeats(held) {
  const ids = Object.keys(tables()).slice(-MOST_TABLES);
  const body = { tables: held ?? Object.fromEntries(ids.map((id) => [id, tokensOf(id)])), everywhere: !held };
  /** @type {{name: string | null, tables: Record<string, Record<string, number | null>>, clubs: Record<string, string>}} */
  const player = await (await call("/api/me/seats", { body })).json();
  for (const [id, seats] of Object.entries(player.tables)) keepTable(id, Object.keys(seats), Object.values(seats));
  if (player.name && !recall("name", "")) remember("name", player.name);
  return player;
}

/**
 * A person is asked first, since a code that someone else has sent would give them this browser's seats.
 * @param {string} code
 * @param {boolean} typed
 * @returns {Promise<boolean>} whether this device was added
 */
export async function useCode(code, typed) {
  const { name, merges } = await (await call("/api/me/codes/owner", { body: { code } })).json();
  const holds = merges || Object.keys(tables()).length > 0;
  const question =
    `Are you ${name || "the player who made this code"}? ` +
    `That player’s devices will open ${holds ? "the seats and clubs that this browser has, and " : ""}` +
    "every seat that you take here.";
  if ((holds || !typed) && !confirm(question)) return false;
  await call("/api/me/devices", { body: { code } });
  return true;
}

onSubmit("[data-sign-in]", (form) =>
  attempt(form, async () => {
    const { value } = /** @type {HTMLInputElement} */ (all("input", form)[0]);
    if (await useCode(value, true)) location.reload();
  }),
);
