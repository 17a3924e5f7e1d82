/** The page for playing with the box. It keeps what is ticked and typed; the host does the scoring. */

import { all, byId, hit, onClick, showScriptedControls } from "./dom.js";
import { call, reasonOf } from "./requests.js";
import { recall, remember } from "./storage.js";

/**
 * @typedef {object} Kept
 * @property {string} tab
 * @property {{players: number, options: Record<string, boolean | number | string>, names: string[]} | null} chosen
 * @property {Record<string, boolean>} ticks by step
 * @property {Record<string, string[]>} counts by field and seat, as typed
 */

const game = byId("cardboard").dataset.game;
const key = `cardboard.${game}`;
const playerCount = /** @type {HTMLSelectElement} */ (document.querySelector("[name=players]"));

/** @returns {Kept} */
const stored = () => ({ tab: "set-up", chosen: null, ticks: {}, counts: {}, ...recall(key, {}) });
let kept = stored();

/** @param {string} selector */
const inputs = (selector) => /** @type {HTMLInputElement[]} */ (all(selector));

function save() {
  byId("unsaved").hidden = remember(key, kept);
}

function readChoices() {
  /** @param {HTMLInputElement} each */
  const valueOf = (each) =>
    each.type === "checkbox" ? each.checked : each.type === "number" ? Number(each.value) : each.value;
  return {
    players: Number(playerCount.value),
    options: Object.fromEntries(inputs("[data-option]").map((each) => [each.dataset.option, valueOf(each)])),
    names: inputs("[data-name]").map((each) => each.value),
  };
}

function showChoices() {
  if (!kept.chosen) return;
  const { players, options, names } = kept.chosen;
  playerCount.value = String(players);
  inputs("[data-name]").forEach((each, seat) => (each.value = names[seat] ?? ""));
  for (const each of inputs("[data-option]")) {
    const value = options[each.dataset.option ?? ""];
    if (typeof value === "boolean") each.checked = value;
    else if (value !== undefined) each.value = String(value);
  }
}

function showEntries() {
  for (const each of inputs("[data-step]")) each.checked = Boolean(kept.ticks[each.dataset.step ?? ""]);
  for (const each of inputs("[data-field]")) {
    const typed = kept.counts[each.dataset.field ?? ""]?.[Number(each.dataset.seat)] ?? "";
    if (each.type === "checkbox") each.checked = typed === "1";
    else each.value = typed || (each.dataset.usual ?? "");
  }
}

function showTab() {
  for (const part of all("[data-part]")) part.hidden = part.dataset.part !== kept.tab;
  for (const tab of all("[data-tab]")) tab.setAttribute("aria-pressed", String(tab.dataset.tab === kept.tab));
}

/** @type {Record<string, number>} */
const latest = { parts: 0, scores: 0 };

/**
 * Fill a part of the page from the host. An answer that a later request has overtaken is dropped.
 * @param {"parts" | "scores"} part
 * @param {object} body
 * @param {(text: string) => void} show
 */
async function fill(part, body, show) {
  const [number, element] = [++latest[part], byId(part)];
  element.setAttribute("aria-busy", "true");
  let [text, reason] = ["", ""];
  try {
    text = await (await call(`/games/${game}/table/${part}`, { body })).text();
  } catch (error) {
    reason = reasonOf(error);
  }
  if (number !== latest[part]) return;
  element.setAttribute("aria-busy", "false");
  element.hidden = Boolean(reason);
  byId(`${part}-error`).textContent = reason;
  if (!reason) show(text);
}

function loadParts() {
  const chosen = readChoices();
  inputs("[data-name]").forEach((each, seat) => (each.hidden = seat >= chosen.players));
  fill("parts", chosen, (text) => {
    for (const [id, html] of Object.entries(JSON.parse(text))) byId(id).innerHTML = html;
    showEntries();
  });
}

function loadScores() {
  if (kept.tab !== "score") return;
  if (Object.values(kept.counts).some((typed) => typed.some(Boolean))) {
    fill("scores", { ...readChoices(), counts: kept.counts }, (html) => (byId("scores").innerHTML = html));
    return;
  }
  latest.scores++;
  byId("scores").hidden = false;
  byId("scores").textContent = "Fill in the pad, and the result appears here.";
  byId("scores-error").textContent = "";
}

/** @param {HTMLInputElement} entry */
function keepCount(entry) {
  const field = entry.dataset.field ?? "";
  const row = inputs("[data-field]").filter((each) => each.dataset.field === field);
  if ("one" in entry.dataset) for (const other of row) if (other !== entry) other.checked = false;
  kept.counts[field] = row.map((each) => (each.type === "checkbox" ? (each.checked ? "1" : "") : each.value));
}

function showAll() {
  showChoices();
  showTab();
  showEntries();
  if (kept.chosen) loadParts();
  loadScores();
}

document.addEventListener("input", (event) => {
  const entry = /** @type {HTMLInputElement} */ (event.target);
  if (hit(event, "#choices")) {
    kept.chosen = readChoices();
    loadParts();
  } else if (entry.dataset.step) {
    kept.ticks[entry.dataset.step] = entry.checked;
  } else if (entry.dataset.field) {
    keepCount(entry);
    loadScores();
  }
  save();
});

byId("choices").addEventListener("submit", (event) => event.preventDefault());

onClick("[data-tab]", (tab) => {
  kept.tab = tab.dataset.tab ?? "";
  save();
  showTab();
  loadScores();
  scrollTo({ top: Math.min(scrollY, byId("cardboard").offsetTop) });
});

onClick("#clear", () => {
  if (!confirm("Clear the ticks and the score pad? The players and options stay.")) return;
  kept = { ...kept, ticks: {}, counts: {} };
  save();
  showEntries();
  loadScores();
});

// The same page in another tab must not write over these entries with older ones.
addEventListener("storage", (event) => {
  if (event.key !== `petteia.${key}`) return;
  kept = { ...stored(), tab: kept.tab };
  showAll();
});
addEventListener("online", showAll);

showAll();
showScriptedControls();
