/** A lesson: it shows each step, lights what the step is about, and has each click judged. */

import { reveal } from "../camera.js";
import { notify } from "../dialogs.js";
import { expandAll } from "../diff.js";
import { all, byId, dialog, onClick, onPhone } from "../dom.js";
import { recall } from "../storage.js";
import { call, reasonOf } from "../requests.js";
import { attend, show } from "../render.js";
import { dropTaps, isBusy, releaseTaps, setBusy } from "../taps.js";
import { hideTip } from "../tips.js";
import { finish, offerFirstGame, reachStep, stepReached } from "./progress.js";
import { controlOf, light } from "./spotlight.js";

/**
 * @typedef {object} Step
 * @property {[number, number, string]} place the step, its moves made so far, and the draft
 * @property {(import("../render.js").Picture & {attend: string, linger: number})[]} frames
 * @property {string} coach
 * @property {string[]} lights
 * @property {{run: string[], draft: string} | null} target
 * @property {string | null} move the next one to make
 * @property {boolean} quiz the target is pointed at only on request or after a mistake
 * @property {boolean} last
 */

const { game = "", lessonName = "" } = document.body.dataset;
/** @type {Step | null} */
let step = null;
let skipping = false;
let wake = () => {};

/**
 * @param {{action: string, run?: unknown[], draft?: string}} attempt
 * @param {Step["place"] | undefined} place
 */
async function ask(attempt, place = step?.place) {
  if (isBusy()) return;
  const before = step;
  setBusy(true);
  hideTip();
  try {
    const body = { place, ...attempt };
    const answer = await (await call(`/learn/${game}/${lessonName}`, { body })).json();
    if (answer.mistake) correct(answer.mistake);
    else await advance(answer);
  } catch (error) {
    notify(reasonOf(error));
  }
  setBusy(false);
  if (step !== before && step?.place[0] === before?.place[0]) releaseTaps("run" in attempt);
  else dropTaps();
}

/** @param {string} html */
function correct(html) {
  dialog("move-list").close();
  byId("mistake").innerHTML = html;
  point(true);
}

/** @param {Step} next */
async function advance(next) {
  const fresh = next.place[0] !== step?.place[0];
  const pace = recall("pace", 0.7);
  if (fresh) dialog("move-list").close();
  light([]);
  skipping = !pace;
  expandAll(next.frames);
  for (const frame of next.frames) {
    const stirred = show(frame);
    if (skipping || frame === next.frames.at(-1)) continue;
    byId("watching").hidden = false;
    if (onPhone() && stirred.length) reveal(stirred);
    await new Promise((resume) => {
      wake = () => resume(null);
      setTimeout(wake, 1000 * pace * frame.linger);
    });
  }
  byId("watching").hidden = true;
  step = next;
  if (fresh) byId("step").innerHTML = step.coach;
  else byId("mistake").replaceChildren();
  document.body.classList.toggle("explaining", !step.target);
  history.replaceState(null, "", `#${step.place[0] + 1}`);
  attend(step.frames.at(-1)?.attend ?? "");
  point(!step.quiz);
  // A screen reader then reads the step, and Enter goes on to the next.
  if (fresh) all("#step .words")[0].focus({ preventScroll: true });
  else if (dialog("move-list").open) focusOnMove();
  reachStep(game, lessonName, step.last ? 0 : step.place[0]);
  if (step.last) finish(game, lessonName);
}

/** @param {string | null} move the one to mark in the list of moves */
function markMove(move) {
  for (const mark of all("#moves .lesson-move")) mark.remove();
  for (const button of all("#moves [data-move]")) {
    if (button.classList.toggle("marked", button.dataset.move === move)) {
      button.insertAdjacentHTML("beforeend", '<b class="lesson-move"> (the lesson’s move)</b>');
    }
  }
}

const focusOnMove = () => (all("#moves .marked")[0] ?? all("#moves button")[0])?.focus();

/** @param {boolean} atTarget */
function point(atTarget) {
  if (!step) return null;
  markMove(atTarget ? step.move : null);
  const target = atTarget && step.target ? controlOf(step.target) : null;
  light(
    step.lights.flatMap((selector) => all(selector)),
    target,
    !step.target,
  );
  return target;
}

/** @param {number} number */
const goTo = (number) => ask({ action: "show" }, [number, 0, ""]);

/** @type {Record<string, () => unknown>} */
const actions = {
  next: () => ask({ action: "next" }),
  back: () => goTo((step?.place[0] ?? 1) - 1),
  point: () => point(true)?.focus(),
  skip() {
    skipping = true;
    wake();
  },
};

onClick("[data-dialog=move-list]", focusOnMove);
onClick("[data-lesson]", ({ dataset }) => actions[dataset.lesson ?? ""]());
onClick("[data-draft]", ({ dataset }) => ask({ action: "click", draft: dataset.draft }));
onClick("[data-move]", ({ dataset }) =>
  ask({ action: "click", run: [dataset.move, ...JSON.parse(dataset.then ?? "[]")] }),
);
byId("step").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target === all("#step .words")[0]) all("#step .go")[0]?.click();
});
offerFirstGame(notify);

const linked = Math.trunc(Number(location.hash.slice(1)));
goTo(linked > 0 ? linked - 1 : stepReached(game, lessonName));
