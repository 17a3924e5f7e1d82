/** The home page: new games, and uploads. */

import "./handover.js";
import { all, byId, dialog, input, onClick, showScriptedControls } from "./dom.js";
import { showLength } from "./game-length.js";
import { fitPickers, offerInPickers } from "./picker.js";
import { showMyTables } from "./my-tables.js";
import { withPassword } from "./password.js";
import { call, makeTable, reasonOf } from "./requests.js";
import { recall, remember } from "./storage.js";

/**
 * @param {ParentNode} root
 * @param {string} name
 */
const field = (root, name) => /** @type {HTMLInputElement} */ (root.querySelector(`[name="${name}"]`));

/** @param {HTMLElement} form */
const invites = (form) => all(".place:not([hidden])", form).some((place) => field(place, "kind").value === "open");

/** @param {HTMLElement} form */
function showSeats(form) {
  const players = Number(field(form, "players").value);
  all(".place", form).forEach((place, seat) => {
    // A solo game has a second seat, which only a bot can take.
    place.hidden = seat >= Math.max(players, 2);
    const kind = field(place, "kind");
    for (const option of all("[value=human], [value=open]", kind)) option.toggleAttribute("disabled", seat >= players);
    if (seat >= players && ["human", "open"].includes(kind.value)) kind.value = form.dataset.bot ?? "";
    field(place, "name").hidden = kind.value !== "human";
  });
  fitPickers(form, players);
  const kinds = all(".place", form).map((place) => field(place, "kind").value);
  showLength(form, kinds.slice(0, players));
  all("[type=submit]", form)[0].textContent = invites(form) ? "Open the waiting room" : "Start the game";
}

/** @param {HTMLElement} form */
function newTable(form) {
  const players = Number(field(form, "players").value);
  const rows = all(".place:not([hidden])", form);
  const places = rows.map((row) => {
    const kind = field(row, "kind").value;
    return { kind, name: kind === "human" ? field(row, "name").value : "" };
  });
  remember("name", places[0].name);
  const options = all("[data-option]:not([type=radio]:not(:checked))", form).map((element) => {
    const { type, checked, value } = /** @type {HTMLInputElement} */ (element);
    const chosen = type === "checkbox" ? checked : type === "number" ? Number(value) : value;
    return [element.dataset.option, chosen];
  });
  for (const own of rows.flatMap((row) => all("[data-own]", row))) {
    options.push([own.dataset.own, /** @type {HTMLSelectElement} */ (own).value]);
  }
  return {
    game: form.dataset.game,
    seats: places.slice(0, players).map(({ kind }) => kind),
    solo_opponent: places[players]?.kind,
    names: places.map(({ name }) => name),
    options: Object.fromEntries(options),
    live_score: field(form, "live").checked,
    seed: field(form, "seed").value.trim() || null,
    waiting_room: invites(form),
    draw_lots: field(form, "shuffle").checked,
    private_messages: field(form, "private").checked,
    hints: JSON.parse(field(form, "hints")?.value ?? "null"),
    clocks: JSON.parse(field(form, "clocks").value),
  };
}

/**
 * The text of the form's component file, or null if it has none.
 * @param {HTMLElement} form
 */
async function componentsOf(form) {
  const picker = field(form, "components");
  const file = picker.files?.[0];
  if (!file) return null;
  const bytes = await file.arrayBuffer().catch(() => {
    // A browser may not read a file that has changed since it was chosen.
    Object.assign(picker, { value: "", required: true });
    throw new Error(`${file.name} has changed since you chose it. Choose it again.`);
  });
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error(`${file.name} is not UTF-8 text; save it as UTF-8.`);
  }
}

/** @param {HTMLElement} form offers the maps, factions and so on that its component file adds */
async function offerFileChoices(form) {
  all("[data-from-file]", form).forEach((option) => option.remove());
  offerInPickers(form, null);
  const body = { game: form.dataset.game, components: await componentsOf(form) };
  if (body.components === null) return;
  /** @type {Record<string, string[]>} */
  const choices = await (await withPassword((token) => call("/file-options", { body, token }))).json();
  offerInPickers(form, choices);
  showSeats(form);
  for (const select of form.querySelectorAll("select")) {
    const listed = [...select.options].map(({ value }) => value);
    for (const choice of choices[select.dataset.option ?? select.dataset.own ?? ""] ?? []) {
      if (!listed.includes(choice)) select.appendChild(new Option(choice, choice)).dataset.fromFile = "";
    }
  }
}

for (const form of all("form[data-game]")) {
  /** @param {unknown} error */
  const complain = (error) => (all(".error", form)[0].textContent = reasonOf(error));
  const picker = field(form, "components");
  field(form, "name").value = recall("name", "");
  form.addEventListener("change", () => showSeats(form));
  picker.addEventListener("click", () => (picker.value = "")); // so that the same file is read anew
  picker.addEventListener("change", () => {
    complain("");
    offerFileChoices(form).catch(complain);
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    form.inert = true;
    try {
      await makeTable("/api/tables", { ...newTable(form), components: await componentsOf(form) });
    } catch (error) {
      complain(error);
      form.inert = false;
    }
  });
}

/**
 * Take the level that this browser's results suggest as the form's usual bot, and say why.
 * @param {HTMLElement} form
 * @param {boolean} silently
 */
function suggestLevel(form, silently) {
  const [suggested] = all(`[data-next-level="${form.dataset.game}"]`);
  const [line] = all("[data-suggestion]", form);
  if (suggested) form.dataset.bot = suggested.getAttribute("value") ?? "";
  line.textContent = suggested?.textContent ?? "";
  line.hidden = silently || !suggested;
}

onClick("[data-new]", (button) => {
  const box = dialog(`new-${button.dataset.new}`);
  const form = all("form[data-game]", box)[0];
  form.inert = field(form, "components").required = false;
  const rivals = all("[name=kind]", form)
    .slice(1)
    .map((kind) => /** @type {HTMLSelectElement} */ (kind));
  const earlier = form.dataset.bot;
  suggestLevel(form, "friends" in button.dataset);
  for (const kind of rivals) {
    if ("friends" in button.dataset) kind.value = "open";
    else if (["open", earlier].includes(kind.value)) kind.value = form.dataset.bot ?? "";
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
showScriptedControls();
