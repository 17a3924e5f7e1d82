/** The seats that this page holds: their tokens, taking one, and acting through them. */

import { notify, openDialog } from "./dialogs.js";
import { all, byId, dialog, onClick } from "./dom.js";
import { keepTable, recall, remember, tables } from "./storage.js";
import { call, reasonOf } from "./requests.js";

export const id = document.body.dataset.table ?? "";
export const api = `/api/tables/${id}`;
const kept = Object.keys(tables()[id] ?? {}).join(",");
const fragment = "big" in document.body.dataset ? "" : location.hash.slice(1) || kept;
const codes = new URLSearchParams(fragment);
const code = codes.get("invitation") ?? codes.get("claim");
export const tokens = code ? [] : fragment.split(",").filter(Boolean);

export const own = {
  /** @type {(number | null | false)[]} each token's seat: null for a host without one, false if revoked */
  held: [],
  /** @type {number | null} the seat whose view is on the page */
  seat: null,
};

/** @param {(number | null | false)[]} held */
export function hold(held) {
  own.held = held;
  keepTable(id, tokens, held);
  document.body.classList.toggle("unseated", !held.some((seat) => typeof seat === "number"));
}

/** @param {number | null} seat without one of ours, the first token that still holds */
export const token = (seat) =>
  tokens[own.held.indexOf(seat)] ?? tokens[own.held.findIndex((each) => each !== false)];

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

onClick("[data-do]", (button, event) => {
  const { seat, sure } = button.dataset;
  if (event.detail > 1 && button.dataset.do !== "undo") return;
  if (!sure || confirm(sure)) actions[button.dataset.do ?? ""](seat ? Number(seat) : own.seat, button);
});

/** @param {{invitation?: string, seat?: number | null}} claim */
export function join(claim) {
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
      const seated = await (await call(`${api}/seats`, { token: token(own.seat), body })).json();
      if (claim.invitation) remember("name", name.value);
      location.replace(`#${[...tokens, seated.token].join(",")}`);
    } catch (error) {
      all(".error", form)[0].textContent = reasonOf(error);
      form.inert = false;
    }
  };
}

if (code) {
  Object.assign(byId("own-seat"), { hidden: !kept, href: `#${kept}` });
  actions["take-seat"] = () => join({ invitation: code });
  dialog("join").onclose = () => (byId("invited").hidden = false);
  join({ invitation: code });
}

addEventListener("hashchange", () => location.reload());
