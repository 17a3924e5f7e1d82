/** The analysis board: steps through a finished game, with its review, the bot's plans and your own. */

import { closeDialogs, notify, openDialog } from "../dialogs.js";
import { all, byId, hit, input, onClick } from "../dom.js";
import { here, pageUrl } from "../host.js";
import { patch } from "../patch.js";
import { turnToTab } from "../render.js";
import { call, makeTable, reasonOf, Refusal } from "../requests.js";
import { recall } from "../storage.js";
import { drawArrows } from "./arrows.js";
import { Explorer, pause } from "./explorer.js";
import { Retries } from "./retries.js";
import { forgetVariation, keepVariation, variations } from "./variations.js";

const SWIPE_PX = 60;
const SETTLE_SECONDS = 0.3; // before the bot is asked about a position
const { table } = document.body.dataset;
const reviewable = "reviewable" in document.body.dataset;
const slider = input("position");
const last = Number(slider.max);
const explorer = new Explorer(`/tables/${table}`, onShown);
const retries = new Retries(explorer);
/** @type {number[]} the moves at which decisions begin */
let turns = [];
let variation = -1;
let running = false;
let thinking = false;

/** @param {import("./explorer.js").Shown} shown */
function onShown(shown) {
  const { at, line, eyes, solving } = explorer.place;
  byId("plans").replaceChildren();
  drawArrows([]);
  if (solving) return retries.onShown(shown);
  variation = line.length ? keepVariation({ at, line }, variation) : -1;
  const place = [at, eyes ?? "", ...(line.length ? [variation, line.length] : [])];
  history.replaceState(null, "", pageUrl(`${here()}#${place.join(",").replace(/,$/, "")}`));
  slider.value = String(at);
  input("eyes").value = String(eyes ?? "");
  byId("counter").textContent = `${at} / ${last}`;
  byId("secrets").hidden = !shown.secrets;
  all("#secrets > div")[0].innerHTML = shown.secrets ?? "";
  input("play-on").disabled = line.length > 0 || at === last;
  showVariations();
  moveCursor();
  showPlans();
}

function showVariations() {
  const buttons = variations().map(
    ({ at }, number) =>
      `<button data-variation="${number}" aria-pressed="${number === variation}">Line at ${Number(at) + 1}</button>`,
  );
  const ways = '<button class="go" data-variation="-1">Back to the game</button><button id="forget">Forget it</button>';
  patch(byId("variations"), buttons.join("") + (variation < 0 ? "" : ways));
}

function moveCursor() {
  const across = Number(all(".chart")[0]?.dataset.across);
  all(".chart .cursor")[0]?.setAttribute("transform", `translate(${across * explorer.place.at})`);
}

/** One request at a time, and only for a position that stays on show. */
async function showPlans() {
  if (thinking || !reviewable) return;
  thinking = true;
  const place = explorer.place;
  await pause(SETTLE_SECONDS);
  const wanted = () => place === explorer.place && !running && !place.solving && !place.draft;
  if (wanted()) {
    byId("plans").textContent = "Thinking…";
    try {
      const html = await (await explorer.ask("plans")).text();
      if (wanted()) byId("plans").innerHTML = html;
      if (wanted()) pick(all("[data-plan]")[0]);
    } catch (error) {
      if (wanted()) byId("plans").textContent = reasonOf(error);
    }
  }
  thinking = false;
  if (place !== explorer.place) showPlans();
}

/** @param {HTMLElement | undefined} plan */
function pick(plan) {
  for (const each of all("[data-plan]")) each.classList.toggle("picked", each === plan);
  drawArrows(all("[data-plan]"));
}

/** @param {number} at */
function goTo(at, slowly = false) {
  return explorer.go({ at: Math.max(0, Math.min(at, last)), line: [] }, { slowly });
}

/** @param {boolean} on */
async function setRunning(on) {
  running = on;
  byId("run").textContent = on ? "Pause" : "Play";
  while (on && running && (await goTo((explorer.place.at + 1) % (last + 1), true))) {
    if (explorer.place.at === last) break;
    await pause(recall("pace", 0.7) || 0.1);
  }
  if (on) setRunning(false);
  else showPlans();
}

/**
 * @param {number} by
 * @param {boolean} byTurn
 */
function step(by, byTurn) {
  setRunning(false);
  const { at, line, solving } = explorer.place;
  if (solving) return;
  if (line.length) {
    const whole = variations()[variation]?.line ?? line;
    let length = line.length + by;
    while (byTurn && length > 0 && length < whole.length && whole[length][0] === whole[length - 1][0]) length += by;
    return explorer.go({ line: whole.slice(0, length) });
  }
  const stops = [0, ...turns, last];
  const turn = by > 0 ? stops.find((stop) => stop > at) : stops.filter((stop) => stop < at).at(-1);
  goTo(byTurn && turns.length ? (turn ?? at) : at + by, by > 0 && !byTurn);
}

async function followReview() {
  const bar = /** @type {HTMLProgressElement} */ (all("#analysis progress")[0]);
  while (bar.value < 1) {
    try {
      const found = await (await call(`/tables/${table}/review`)).json();
      bar.value = found.progress;
      if (found.chart && !turns.length) byId("chart").innerHTML = found.chart;
      if (found.findings) patch(byId("findings"), found.findings);
      turns = found.turns ?? [];
      moveCursor();
      await pause(bar.value < 1 ? (turns.length ? 1 : 0.2) : 0);
    } catch (error) {
      byId("findings").textContent = reasonOf(error);
      if (!(error instanceof Refusal && error.status === 429)) break;
      await pause(15);
    }
  }
  bar.hidden = true;
  byId("learn").hidden = !all("[data-mistake]").length;
}

onClick("[data-step]", ({ dataset }) => step(Number(dataset.step), false));
onClick("[data-turn]", ({ dataset }) => step(Number(dataset.turn), true));
onClick("#run", () => setRunning(!running));
onClick("[data-plan]", pick);
onClick("#forget", () => {
  forgetVariation(variation);
  explorer.go({ line: [] });
});
onClick("[data-variation]", ({ dataset }) => {
  variation = Number(dataset.variation);
  explorer.go(variations()[variation] ?? { line: [] });
});
onClick("[data-open]", ({ dataset }) => {
  explorer.go({ at: Number(dataset.open), line: [], eyes: dataset.seat ? Number(dataset.seat) : null });
  byId("analysis").scrollTo(0, 0);
});
onClick(".chart", (chart, { clientX, clientY }) => {
  const toChart = /** @type {SVGSVGElement} */ (/** @type {unknown} */ (chart)).getScreenCTM()?.inverse();
  const move = new DOMPoint(clientX, clientY).matrixTransform(toChart).x / Number(chart.dataset.across);
  goTo([...turns, last].reduce((a, b) => (Math.abs(b - move) < Math.abs(a - move) ? b : a)));
});
onClick("[data-explore=reply]", async () => {
  try {
    await explorer.play((await (await explorer.ask("reply")).json()).line);
    turnToTab("analysis");
  } catch (error) {
    notify(reasonOf(error));
  }
});
onClick("#learn", () => {
  const { eyes } = explorer.place;
  if (eyes !== null) return retries.start(eyes);
  openDialog("learner");
});
onClick("[data-learner]", ({ dataset }) => {
  closeDialogs();
  retries.start(Number(dataset.learner));
});
onClick("#play-on", () => {
  setRunning(false);
  if (input("eyes").value) input("practice-seat").value = input("eyes").value;
  openDialog("practice");
});
byId("practice-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const choices = new FormData(/** @type {HTMLFormElement} */ (event.target));
  const body = { moves: explorer.place.at, seat: Number(choices.get("seat")), bot: choices.get("bot") };
  makeTable(`/api/tables/${table}/branch`, body).catch((error) => notify(reasonOf(error)));
});
slider.addEventListener("input", () => goTo(Number(slider.value)));
byId("eyes").addEventListener("change", () => {
  const { value } = input("eyes");
  explorer.go({ eyes: value ? Number(value) : null });
});

document.addEventListener("keydown", (event) => {
  if (hit(event, "input, select, dialog") || event.altKey || event.metaKey) return;
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by) step(by, !event.shiftKey);
  else if (event.key === "Home" || event.key === "End") goTo(event.key === "Home" ? 0 : last);
});

let touched = { x: 0, y: 0 };
for (const area of all("#bar, #analysis, #seats")) {
  area.addEventListener("pointerdown", ({ clientX, clientY }) => (touched = { x: clientX, y: clientY }));
  area.addEventListener("pointerup", (event) => {
    const [across, down] = [event.clientX - touched.x, event.clientY - touched.y];
    const swiped = Math.abs(across) > Math.max(SWIPE_PX, 2 * Math.abs(down));
    if (swiped && event.pointerType === "touch" && !hit(event, "input")) step(across < 0 ? 1 : -1, true);
  });
}

async function open() {
  const [at, eyes, kept, length] = location.hash
    .slice(1)
    .split(",")
    .map((part) => (/^\d+$/.test(part) ? Number(part) : null));
  const tried = variations()[kept ?? -1];
  variation = tried ? (kept ?? -1) : -1;
  const place = {
    at: Math.min(at ?? 0, last),
    eyes: eyes ?? null,
    line: tried?.at === at ? tried.line.slice(0, length ?? 0) : [],
  };
  if (!(await explorer.go(place))) await explorer.go({ at: 0, eyes: null, line: [] });
  turnToTab("analysis");
}

addEventListener("hashchange", open);
open();
if (reviewable) followReview();
