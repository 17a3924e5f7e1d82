/** Links to hand to others, as text and as a QR code. */

import { notify, openDialog } from "./dialogs.js";
import { all, byId } from "./dom.js";
import { call, reasonOf } from "./requests.js";
import { actions, id, post, token } from "./seats.js";

/**
 * @param {HTMLElement} holder
 * @param {string} fragment
 * @param {string} page "/watch" or "/screen" for a view that holds no seat
 */
export async function drawLink(holder, fragment, page = "") {
  const response = await call(`/tables/${id}/share`, { body: { fragment, page } });
  holder.innerHTML = await response.text();
}

/** @type {(title: string, words: string, fragment: string, page?: string) => Promise<void>} */
async function share(title, words, fragment, page) {
  try {
    await drawLink(byId("share"), fragment, page);
  } catch (error) {
    return notify(reasonOf(error));
  }
  all("#sharing h2")[0].textContent = title;
  byId("sharing").setAttribute("aria-label", title);
  byId("share-words").textContent = words;
  openDialog("sharing");
}

/** @param {string} path of a route that answers with a link */
export async function newCode(path) {
  const response = await post(path);
  return response && new URL((await response.json()).invitation).hash.slice(1);
}

actions.invite = async () => {
  const code = await newCode("invitations");
  if (code) await share("Invite a friend", "Whoever opens this link takes an open seat.", code);
};
actions.reissue = async (seat, { dataset }) => {
  const code = await newCode(`seats/${seat}/reissue`);
  if (code) await share("A new link", `Send this to the seat’s player. It works once${dataset.condition}.`, code);
};
actions["own-link"] = (seat) =>
  share(
    "Your seat",
    "Open this on your other device. Keep it secret: it shows what you hold, and plays for you.",
    token(seat),
  );
actions["watch-link"] = () => share("For spectators", "This shows only what is public, and no chat.", "", "/watch");
actions["screen-link"] = () =>
  share("For a TV", "A large view of what is public, while players hold their secrets on their phones.", "", "/screen");

actions.copy = async (_, button) => {
  const field = /** @type {HTMLInputElement} */ (button.previousElementSibling);
  field.select();
  // The clipboard's own interface exists only on HTTPS and localhost.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value).catch(() => null);
  else document.execCommand("copy");
  button.textContent = "Copied";
};
