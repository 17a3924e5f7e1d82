/** The player's games and clubs, on the home page. */

import { all, byId } from "../dom.js";
import { showMyTables } from "../my-tables.js";
import { call } from "../requests.js";
import { exchangeSeats } from "./player.js";

async function showPlayer() {
  const { name, tables, clubs } = await exchangeSeats();
  const links = Object.entries(clubs).map(([id, textContent]) =>
    Object.assign(document.createElement("a"), { className: "button", href: `/clubs/${id}`, dir: "auto", textContent }),
  );
  all(".buttons", byId("own-clubs"))[0].replaceChildren(...links);
  byId("own-clubs").hidden = !links.length;
  byId("unknown").hidden = name !== null;
  if (Object.keys(tables).length) await showMyTables();
}

/** Whether handover.js takes this page on to 127.0.0.1, whose cookie is the one to keep. */
async function isMovingOn() {
  if (location.hostname !== "localhost") return false;
  const { others } = await (await call("/local-addresses", { method: "GET" })).json();
  return others.includes(location.origin);
}

const refresh = () =>
  document.hidden ||
  isMovingOn()
    .then((moving) => (moving ? null : showPlayer()))
    .catch(() => null);
addEventListener("pageshow", refresh);
document.addEventListener("visibilitychange", refresh);
