/** Steps through a finished game. */

import { reveal } from "./camera.js";
import { notify, openDialog } from "./dialogs.js";
import { expandAll } from "./diff.js";
import { byId, hit, input, onClick, onPhone } from "./dom.js";
import { recall } from "./storage.js";
import { call, makeTable, reasonOf } from "./requests.js";
import { show } from "./render.js";

const position = input("position");
const last = Number(position.max);
let running = false;
let latest = 0; // a newer request makes older ones give up

/** @param {number} seconds */
const pause = (seconds) => new Promise((resume) => setTimeout(resume, 1000 * seconds));

/**
 * @param {number} number of moves made
 * @param {boolean} slowly whether to show what happened on the way from the move before
 */
async function goTo(number, slowly) {
  const mine = ++latest;
  position.value = String(number);
  byId("counter").textContent = `${position.value} / ${last}`;
  const eyes = input("eyes").value;
  const path = `/tables/${document.body.dataset.table}/replay/${position.value}`;
  try {
    const response = await call(eyes ? `${path}?seat=${eyes}` : path, { method: "GET" });
    const { frames } = await response.json();
    expandAll(frames);
    for (const frame of frames) {
      if (mine !== latest) return;
      const stirred = show(frame);
      if (!slowly && frame !== frames.at(-1)) continue;
      if (onPhone() && stirred.length) reveal(stirred);
      await pause(recall("pace", 0.7) || 0.1);
    }
  } catch (error) {
    setRunning(false);
    return notify(reasonOf(error));
  }
  if (mine !== latest || !running) return;
  if (number < last) goTo(number + 1, true);
  else setRunning(false);
}

/** @param {boolean} on */
function setRunning(on) {
  running = on;
  byId("run").textContent = on ? "Pause" : "Play";
}

/** @param {number} by */
function step(by) {
  setRunning(false);
  const number = Number(position.value) + by;
  if (number >= 0 && number <= last) goTo(number, by > 0);
}

onClick("[data-step]", ({ dataset }) => step(Number(dataset.step)));
onClick("#run", () => {
  setRunning(!running);
  if (running) goTo((Number(position.value) + 1) % (last + 1), true);
});
position.addEventListener("input", () => step(0));
byId("eyes").addEventListener("change", () => step(0));
document.addEventListener("keydown", (event) => {
  if (hit(event, "input, select")) return;
  if (event.key === "ArrowLeft" || event.key === "ArrowRight") step(event.key === "ArrowLeft" ? -1 : 1);
});
onClick("#play-on", () => {
  setRunning(false);
  if (input("eyes").value) input("practice-seat").value = input("eyes").value;
  openDialog("practice");
});
byId("practice-form").addEventListener("submit", (event) => {
  event.preventDefault();
  const choices = new FormData(/** @type {HTMLFormElement} */ (event.target));
  const body = { moves: Number(position.value), seat: Number(choices.get("seat")), bot: choices.get("bot") };
  makeTable(`/api/tables/${document.body.dataset.table}/branch`, body).catch((error) => notify(reasonOf(error)));
});

[position.value, input("eyes").value] = [...location.hash.slice(1).split(","), ""].map(
  (part, n) => part || ["0", ""][n],
);
step(0);
