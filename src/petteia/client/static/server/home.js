/** The player's games and clubs, on the home page. */

import { all, byId } from "../dom.js";
import { showMyTables } from "../my-tables.js";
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

// At localhost the page goes on to 127.0.0.1, which has the cookie. See handover.js.
const refresh = () => document.hidden || location.hostname === "localhost" || showPlayer().catch(() => null);
addEventListener("pageshow", refresh);
document.addEventListener("visibilitychange", refresh);
