/** The seats that this page holds: their tokens, taking one, and acting through them. */

import { notify, openDialog } from "./dialogs.js";
import { all, byId, dialog, onClick } from "./dom.js";
import { here, pageUrl } from "./host.js";
import { call, reasonOf } from "./requests.js";
import "./taps.js";
import { keepTable, recall, remember, tokensOf } from "./storage.js";

export const { table: id = "", previous = "", watching } = document.body.dataset;
export const api = `/api/tables/${id}`;

const fragment = watching ? "" : location.hash.slice(1);
const codes = new URLSearchParams(fragment);
const code = codes.get("invitation") ?? codes.get("claim");
const linked = code ? [] : fragment.split(",").filter(Boolean);
/** @type {string[]} a tab keeps to its own seats, though the browser may hold more */
const chosen = linked.length ? linked : (history.state?.tokens ?? tokensOf(id));
const inherited = !chosen.length; // a rematch takes the tokens of the table before
const stored = inherited ? tokensOf(previous) : chosen;

export const tokens = watching || code ? [] : stored;
export const greeting = { tokens, inherited };

export const own = {
  /** @type {(number | null | false)[]} each token's seat: null for a host without one, false if revoked */
  held: [],
  /** @type {number | null} the seat whose view is on the page */
  seat: null,
};

/** @param {(number | null | false)[]} held */
export function hold(held) {
  own.held = held;
  // Once they are stored, tokens leave the address, which people share.
  const good = tokens.filter((_, number) => held[number] !== false);
  if (keepTable(id, tokens, held) && good.length) history.replaceState({ tokens: good }, "", pageUrl(here()));
  document.body.classList.toggle("unseated", !held.some((seat) => typeof seat === "number"));
}

/** After the server has refused this tab's tokens, a reload tries the browser's others. */
export function forgetTokens() {
  keepTable(
    id,
    tokens,
    tokens.map(() => false),
  );
  history.replaceState(null, "", pageUrl(here()));
}

/** @param {number | null} seat without one of ours, the first token that still holds */
export const token = (seat) => tokens[own.held.indexOf(seat)] ?? tokens[own.held.findIndex((each) => each !== false)];

/**
 * Returns null, having said why, if it is refused.
 * @param {string} path
 * @param {object} [body]
 * @param {number | null} [by] the seat that acts
 */
export async function post(path, body = {}, by = own.seat) {
  try {
    return await call(`${api}/${path}`, { token: token(by), body });
  } catch (error) {
    notify(reasonOf(error));
    return null;
  }
}

/** @type {Record<string, (seat: number | null, button: HTMLElement) => unknown>} by `data-do` */
export const actions = {};

onClick("[data-do]", (button) => {
  const { seat, sure } = button.dataset;
  if (!sure || confirm(sure)) actions[button.dataset.do ?? ""](seat ? Number(seat) : own.seat, button);
});

/**
 * @param {{invitation?: string, seat?: number | null}} claim
 * @param {string | undefined} held a token that this browser already has for the table
 */
export function join(claim, held = token(own.seat)) {
  const form = all("form.body", dialog("join"))[0];
  const name = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  name.value = claim.invitation ? recall("name", "") : "";
  all("label", form)[0].hidden = codes.has("claim"); // that seat has its name already
  openDialog("join");
  form.onsubmit = async (event) => {
    event.preventDefault();
    form.inert = true;
    try {
      const body = { ...claim, name: name.value };
      const seated = await (await call(`${api}/seats`, { token: held, body })).json();
      if (claim.invitation) remember("name", name.value);
      location.replace(`#${[...tokens, seated.token].join(",")}`);
    } catch (error) {
      all(".error", form)[0].textContent = reasonOf(error);
      form.inert = false;
    }
  };
}

/** @param {string} invitation */
async function offerSeat(invitation) {
  const asked = stored.map((token) => call(api, { method: "GET", token }).catch(() => null));
  const answers = await Promise.all(asked);
  const held = stored.filter((_, number) => answers[number]);
  /** @type {{seats: {kind: string}[]} | undefined} */
  const table = await answers.find(Boolean)?.json();
  const full = table?.seats.every(({ kind }) => kind !== "open");
  if (full && codes.has("invitation")) return location.replace(`#${held.join(",")}`);
  byId("own-seat").hidden = !held.length;
  actions["own-seat"] = () => location.replace(`#${held.join(",")}`);
  actions["take-seat"] = () => join({ invitation }, held[0]);
  dialog("join").onclose = () => (byId("invited").hidden = false);
  join({ invitation }, held[0]);
}

if (code) offerSeat(code);

addEventListener("hashchange", () => location.reload());
