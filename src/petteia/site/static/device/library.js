/** The home page's section on this device: how safe its games are, and moving them. */

import { all, byId, dialog, input, onClick } from "../dom.js";
import { showMyTables } from "../my-tables.js";
import { call, reasonOf } from "../requests.js";
import { forgetTable, keepTable, tables, tokensOf } from "../storage.js";

const MAX_BYTES = 20_000_000;
const OUTCOMES = {
  added: "added",
  updated: "brought up to date",
  copied: "added as a copy, since this device has other moves",
  unchanged: "already here",
  unstarted: "left out, as not yet started",
};

/** Every game on the device is this browser's, so it gets tokens for those where it has none. */
async function claimTables() {
  const body = { tables: Object.fromEntries(Object.keys(tables()).map((id) => [id, tokensOf(id)])) };
  /** @type {Record<string, Record<string, number | null>>} */
  const found = await (await call("/device/tokens", { body })).json();
  for (const [id, seats] of Object.entries(found)) {
    forgetTable(id);
    keepTable(id, Object.keys(seats), Object.values(seats));
  }
  if (Object.keys(found).length) await showMyTables();
  await showSafety();
}

async function showSafety() {
  const kept = await navigator.storage?.persisted?.().catch(() => false);
  const hasGames = Object.keys(tables()).length > 0;
  byId("not-persistent").hidden = Boolean(kept) || !hasGames;
  const installed = matchMedia("(display-mode: standalone)").matches;
  byId("home-screen").hidden = installed || !navigator.vendor.startsWith("Apple");
  if (hasGames) byId("unfinished").before(byId("home-screen"));
}

input("import").addEventListener("change", async () => {
  const [file, said] = [input("import").files?.[0], byId("imported")];
  if (!file) return;
  said.textContent = "Importing…";
  try {
    if (file.size > MAX_BYTES) throw new Error(`The file is over the limit of ${MAX_BYTES / 1e6} MB.`);
    /** @type {Record<string, number>} */
    const counts = await (await call("/device/backup", { body: file })).json();
    const parts = Object.entries(OUTCOMES).filter(([key]) => counts[key]);
    await claimTables();
    await showMyTables();
    const told = parts.map(([key, words]) => `${counts[key]} ${counts[key] > 1 ? "games" : "game"} ${words}.`);
    said.textContent = told.join(" ") || "The file holds no games.";
  } catch (error) {
    said.textContent = reasonOf(error);
  }
  input("import").value = "";
});

onClick("[data-needs-server]", () => dialog("needs-server").showModal());

addEventListener("offline-ready", (event) => {
  const state = /** @type {CustomEvent} */ (event).detail ? "saved" : "unsaved";
  for (const line of all("[data-offline]")) line.hidden = line.dataset.offline !== state;
});

claimTables().catch((error) => (byId("imported").textContent = reasonOf(error)));
