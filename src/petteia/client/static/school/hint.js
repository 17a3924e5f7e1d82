/** Hints: a few plans, and an arrow that follows the chosen one from click to click. */

import { notify } from "../dialogs.js";
import { all, byId, onClick } from "../dom.js";
import { call, reasonOf } from "../requests.js";
import { actions, id, own, token } from "../seats.js";
import { light } from "./spotlight.js";

const panel = byId("hints");
/** @type {HTMLElement | null} */
let chosen = null;
/** @type {string[]} the chosen plan's moves that are still to be made */
let ahead = [];
let asked = 0; // an answer that comes after a move is out of date

/** @param {HTMLElement} control */
const runOf = ({ dataset }) => [dataset.move, ...JSON.parse(dataset.then ?? "[]")];

function point() {
  if (!chosen) return light([]);
  const names = all("[data-at]", chosen).map(({ dataset }) => CSS.escape(dataset.at ?? ""));
  const fitting = all("[data-move]:not(dialog *)").filter((each) => runOf(each).every((move, n) => move === ahead[n]));
  const places = names.flatMap((name) => all(`#board [data-place="${name}"]`).slice(-1));
  light(places, fitting[0] ?? null);
}

function close() {
  asked++;
  panel.hidden = true;
  panel.replaceChildren();
  chosen = null;
  point();
}

/** @param {HTMLElement} plan */
function choose(plan) {
  for (const each of all("[data-plan]")) each.classList.toggle("picked", each === plan);
  chosen = plan;
  ahead = JSON.parse(plan.dataset.plan ?? "[]");
  point();
}

actions.hint = async () => {
  close();
  const mine = asked;
  panel.hidden = false;
  panel.textContent = "Thinking…";
  try {
    const html = await (await call(`/tables/${id}/hint`, { token: token(own.seat) })).text();
    if (mine !== asked) return;
    panel.innerHTML = html;
    choose(all("[data-plan]")[0]);
  } catch (error) {
    close();
    notify(reasonOf(error));
  }
};
actions["close-hint"] = close;

onClick(
  "[data-plan]",
  (plan, event) => event.target instanceof Element && !event.target.closest("[data-move]") && choose(plan),
);
onClick("[data-do=undo], [data-do=restart], [data-do=rewind-now], [data-uncover]", close);
onClick("[data-move]", (control) => {
  if (panel.hidden) return;
  const run = runOf(control);
  if (run.length >= ahead.length || !run.every((move, n) => move === ahead[n])) return close();
  ahead = ahead.slice(run.length);
  for (const other of all("[data-plan]:not(.picked), .go", panel)) other.remove();
});
// A cover or a rival's turn takes the button away, and with it what this seat was told.
document.addEventListener("drawn", () => panel.hidden || (all("[data-do=hint]").length ? point() : close()));
