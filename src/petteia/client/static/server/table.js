/** A table's page on a server: finding the player's own seat, alerts, and nudges. */

import { notify, openDialog } from "../dialogs.js";
import { all, byId, dialog, onClick } from "../dom.js";
import { call, reasonOf } from "../requests.js";
import { actions, id, own, token, tokens } from "../seats.js";
import { recall, remember, tokensOf } from "../storage.js";
import { exchangeSeats } from "./player.js";
import { fitAlertSettings } from "./push.js";

const ROOM_REFRESH_MS = 15_000;
const codes = new URLSearchParams(location.hash.slice(1));
const called = new URLSearchParams(location.search).has("alert");
const inRoom = document.getElementById("reach-in-room");
const missing = inRoom ?? byId("people").insertAdjacentElement("afterend", document.createElement("div"));

/** @returns {Promise<Record<string, HTMLElement>>} the templates of reach.html, by part */
async function fetchParts() {
  const holder = document.createElement("div");
  const held = token(own.seat) ?? tokens[0];
  holder.innerHTML = await (await call(`/tables/${id}/alerts`, { token: held, body: {} })).text();
  const parts = Object.fromEntries(all("template", holder).map((part) => [part.dataset.part, part]));
  if (missing && missing.innerHTML !== parts.missing.innerHTML) missing.innerHTML = parts.missing.innerHTML;
  return parts;
}

/**
 * @param {string} name
 * @param {HTMLElement} part
 */
function openPart(name, part) {
  all(".body", dialog(name))[0].innerHTML = part.innerHTML;
  fitAlertSettings();
  openDialog(name);
}

for (const name of ["alerts", "nudge"]) {
  actions[name] = () =>
    fetchParts().then(
      (parts) => openPart(name, parts[name]),
      (error) => notify(reasonOf(error)),
    );
}

/** A slow game asks once in each browser, of a person whom nothing can reach. */
async function askHowToTell() {
  const { alerts } = await fetchParts();
  /** @type {string[]} */
  const asked = recall("asked-alerts", []);
  if (!("ask" in alerts.dataset) || asked.includes(id)) return;
  remember("asked-alerts", [...asked, id].slice(-100));
  openPart("alerts", alerts);
}

async function findSeat() {
  const held = [...new Set([...tokensOf(id), ...tokens])].slice(-16);
  const granted = Object.keys((await exchangeSeats({ [id]: held })).tables[id] ?? {});
  const linked = location.hash.length > 1 && !codes.has("invitation");
  if (granted.length && !linked) return location.replace(`#${granted.join(",")}`);
  if (!tokens.length) return called && openDialog("sign-in");
  const refresh = () => document.hidden || fetchParts().catch(() => null);
  if (inRoom) setInterval(refresh, ROOM_REFRESH_MS);
  else onClick("[data-dialog=people-and-links]", refresh);
  return askHowToTell();
}

if (codes.has("invitation")) all("form.body", dialog("join"))[0].appendChild(byId("seated-elsewhere")).hidden = false;
if (!codes.has("claim")) findSeat().catch(() => null); // the page's own tokens still work
