/** Hints: a few plans, and an arrow that follows the chosen one from click to click. Also the coach. */

import { notify } from "../dialogs.js";
import { all, byId, hit, onClick } from "../dom.js";
import { call, reasonOf, Refusal } from "../requests.js";
import { actions, id, own, token } from "../seats.js";
import { recall } from "../storage.js";
import { placesOf } from "./arrows.js";
import { controlOf, light } from "./spotlight.js";

const panel = byId("hints");
/** @type {HTMLElement | null} */
let chosen = null;
/** @type {string[]} the chosen plan's moves that are still to be made */
let ahead = [];
/** @type {boolean[]} for each of them, whether a standing order will make it */
let byOrder = [];
let awaitingOrder = false;
let draft = "";
let opened = 0; // an answer that comes after a move is out of date
let pointing = 0;
let moved = false; // since the coach last looked
let coachable = true;
let judged = 0; // how many of the seat's moves the coach has seen

/** @type {(route: string, body?: object) => Promise<Response>} */
const ask = (route, body) => call(`/tables/${id}/${route}`, { token: token(own.seat), body });

async function point() {
  const mine = ++pointing;
  const answer = chosen && (await ask("hint/click", { moves: ahead, draft }).catch(() => null));
  const { target } = (await answer?.json()) ?? {};
  const playButton = chosen?.querySelector("[data-move]") ?? null; // for a plan that no clicks were found for
  if (mine === pointing) light(chosen ? placesOf(chosen) : [], target ? controlOf(target) : playButton);
}

function close() {
  opened++;
  panel.hidden = true;
  panel.replaceChildren();
  chosen = null;
  awaitingOrder = false;
  point();
}

/** @param {HTMLElement} plan */
function choose(plan) {
  for (const each of all("[data-plan]")) each.classList.toggle("picked", each === plan);
  chosen = plan;
  byOrder = JSON.parse(plan.dataset.byOrder ?? "[]");
  ahead = JSON.parse(plan.dataset.plan ?? "[]").slice(0, byOrder.length);
  point();
}

actions.hint = async () => {
  close();
  const mine = opened;
  panel.hidden = false;
  panel.textContent = "Thinking…";
  try {
    const html = await (await ask("hint")).text();
    if (mine !== opened) return;
    panel.innerHTML = html;
    choose(all("[data-plan]")[0]);
  } catch (error) {
    close();
    notify(reasonOf(error));
  }
};
actions["close-hint"] = close;

async function askCoach() {
  const mine = opened;
  try {
    const { own_move: ownMove, html } = await (await ask("coach", { own_move: judged })).json();
    if (ownMove === undefined || ownMove < judged) return;
    judged = ownMove + 1;
    if (html && mine === opened && panel.hidden) Object.assign(panel, { hidden: false, innerHTML: html });
  } catch (error) {
    coachable = !(error instanceof Refusal && error.status === 403);
  }
}

actions["take-back"] = async (_, { dataset }) => {
  close();
  await ask("coach/take-back", { own_move: Number(dataset.ownMove) }).catch((error) => notify(reasonOf(error)));
};

onClick("[data-plan]", (plan, event) => hit(event, "[data-move], details") || plan === chosen || choose(plan));
onClick("[data-do=undo], [data-do=restart], [data-do=rewind-now], [data-do=hide], [data-uncover]", close);
onClick("[data-do=undo], [data-do=restart], [data-do=rewind-now], [data-do=take-back]", () => (judged = 0));
onClick("[data-move], [data-draft]", () => {
  pointing++;
  light([]);
});
onClick("[data-move]", ({ dataset }) => {
  moved = true;
  if (panel.hidden) return;
  const run = [dataset.move, ...JSON.parse(dataset.then ?? "[]")];
  const followed = String([...run].sort()) === String(ahead.slice(0, run.length).sort());
  const next = byOrder.indexOf(false, run.length);
  if (next < 0 || !followed) return close();
  awaitingOrder = next > run.length;
  ahead = ahead.slice(next);
  byOrder = byOrder.slice(next);
  for (const other of all("[data-plan]:not(.picked), .go", panel)) other.remove();
});

document.addEventListener("drawn", (event) => {
  ({ draft } = /** @type {CustomEvent} */ (event).detail);
  if (document.body.getAttribute("aria-busy") === "true") return;
  if (moved && coachable && recall("coaching", false)) askCoach();
  moved = false;
  // A cover or a rival's turn takes the button away, and with it what this seat was told.
  if (panel.hidden || all("[data-do=take-back]").length) return;
  if (all("[data-do=hint]").length) {
    awaitingOrder = false;
    point();
  } else if (!awaitingOrder || all(".cover").length) close();
});
