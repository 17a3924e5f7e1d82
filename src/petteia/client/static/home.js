/** The home page: new games, this browser's tables, and uploads. */

import { all, byId, dialog, input, onClick } from "./dom.js";
import { forgetTable, recall, remember, tables } from "./storage.js";
import { call, makeTable, reasonOf, Refusal } from "./requests.js";

const MOST_LISTED = 1000;
const MOST_TOKENS = 16;

async function showMyTables() {
  const kept = tables();
  const tokens = Object.entries(kept)
    .slice(-MOST_LISTED)
    .map(([id, held]) => [id, Object.keys(held).slice(-MOST_TOKENS)]);
  const response = await call("/my-tables", { body: { tables: Object.fromEntries(tokens) } });
  const holder = document.createElement("div");
  holder.innerHTML = await response.text();
  for (const part of all("template", holder)) {
    byId(part.dataset.section ?? "").innerHTML = part.innerHTML;
  }
  const waiting = all(".state.yours").length;
  document.title = waiting ? `(${waiting}) Your turn · Petteia` : "Petteia";
  for (const row of all("[data-table]")) {
    const link = /** @type {HTMLAnchorElement} */ (row.querySelector("[data-open]"));
    link.hash = Object.keys(kept[row.dataset.table ?? ""]).join(",");
  }
  for (const time of all("time")) {
    const date = new Date(1000 * Number(time.dataset.at));
    time.textContent = date.toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  }
}

onClick("[data-delete]", async (button) => {
  const id = button.closest("li")?.dataset.table ?? "";
  if (!confirm("Delete this game for good?")) return;
  for (const token of Object.keys(tables()[id] ?? {})) {
    try {
      await call(`/api/tables/${id}`, { method: "DELETE", token });
      break;
    } catch (error) {
      // A guest cannot delete the host's table, but can leave it off this list.
      const ours = !(error instanceof Refusal) || ![401, 403, 404].includes(error.status);
      if (ours) return alert(reasonOf(error));
    }
  }
  forgetTable(id);
  await showMyTables();
});

/**
 * @param {ParentNode} root
 * @param {string} name
 */
const field = (root, name) =>
  /** @type {HTMLInputElement} */ (root.querySelector(`[name="${name}"]`));

/** @param {HTMLElement} form */
const invites = (form) => all(".place:not([hidden])", form).some((place) => field(place, "kind").value === "open");

/** @param {HTMLElement} form */
function showSeats(form) {
  const players = Number(field(form, "players").value);
  all(".place", form).forEach((place, seat) => {
    // A solo game has a second seat, which the server gives to a bot.
    place.hidden = seat >= Math.max(players, 2);
    const kind = field(place, "kind");
    kind.disabled = seat >= players;
    if (kind.disabled) kind.value = "easy";
    field(place, "name").hidden = kind.value !== "human";
  });
  all("[type=submit]", form)[0].textContent = invites(form) ? "Open the waiting room" : "Start the game";
}

/** @param {HTMLElement} form */
function newTable(form) {
  const players = Number(field(form, "players").value);
  const rows = all(".place:not([hidden])", form);
  const own = (/** @type {HTMLElement} */ row) =>
    /** @type {HTMLSelectElement[]} */ (all("[data-own]", row));
  const places = rows.map((row) => {
    const kind = field(row, "kind").value;
    return { row, kind, name: kind === "human" ? field(row, "name").value : "", lot: Math.random() };
  });
  remember("name", places[0].name);
  const [lots, waiting] = [field(form, "shuffle").checked && players > 1, invites(form)];
  if (lots && !waiting) places.sort((a, b) => a.lot - b.lot);
  const options = all("[data-option]", form).map((element) => {
    const { type, checked, value } = /** @type {HTMLInputElement} */ (element);
    const chosen = type === "checkbox" ? checked : type === "number" ? Number(value) : value;
    return [element.dataset.option, chosen];
  });
  // What a player chose for their own seat goes with them to the seat that they drew.
  places.forEach(({ row }, seat) => {
    own(row).forEach(({ value }, i) => options.push([own(rows[seat])[i].dataset.own, value]));
  });
  return {
    game: form.dataset.game,
    seats: places.slice(0, players).map(({ kind }) => kind),
    names: places.map(({ name }) => name),
    options: Object.fromEntries(options),
    live_score: field(form, "live").checked,
    seed: field(form, "seed").value.trim() || null,
    waiting_room: waiting,
    draw_lots: lots && waiting,
    private_messages: field(form, "private").checked,
    hints: JSON.parse(field(form, "hints")?.value ?? "null"),
    clocks: JSON.parse(field(form, "clocks").value),
  };
}

/** @param {File} file */
async function textOf(file) {
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${file.name} is not UTF-8 text; save it as UTF-8.`);
  }
}

for (const form of all("form[data-game]")) {
  field(form, "name").value = recall("name", "");
  form.addEventListener("change", () => showSeats(form));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    form.inert = true;
    try {
      const file = field(form, "components").files?.[0];
      const components = file ? await textOf(file) : null;
      await makeTable("/api/tables", { ...newTable(form), components });
    } catch (error) {
      all(".error", form)[0].textContent = reasonOf(error);
      form.inert = false;
    }
  });
}

onClick("[data-new]", (button) => {
  const box = dialog(`new-${button.dataset.new}`);
  const form = all("form[data-game]", box)[0];
  form.inert = false;
  const rivals = all("[name=kind]", form).slice(1).map((kind) => /** @type {HTMLSelectElement} */ (kind));
  for (const kind of rivals) {
    if ("friends" in button.dataset) kind.value = "open";
    else if (kind.value === "open") kind.value = "easy";
  }
  showSeats(form);
  box.showModal();
});

input("upload").addEventListener("change", async () => {
  const file = input("upload").files?.[0];
  try {
    if (file) await makeTable("/api/records", file);
  } catch (error) {
    byId("upload-error").textContent = reasonOf(error);
    input("upload").value = "";
  }
});

// Also when the Back button restores the page.
addEventListener("pageshow", () => {
  for (const box of document.querySelectorAll("dialog")) box.close();
  showMyTables().catch((error) => (byId("unfinished").textContent = reasonOf(error)));
});
document.addEventListener("visibilitychange", () => document.hidden || showMyTables().catch(() => null));
