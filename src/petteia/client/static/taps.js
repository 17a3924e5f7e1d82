/**
 * Makes one tap one intended move, before any other script hears of it.
 *
 * The second half of a double tap is dropped. A tap on a page that is out of date is queued, and
 * made again on the same control once the page has been redrawn.
 */

import { notify } from "./dialogs.js";
import { all, hit } from "./dom.js";
import { endGlides } from "./glide.js";

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 32;
const QUEUED = "[data-move], [data-draft], [data-key=undo]";
const GUARDED = `${QUEUED}, [data-do], [data-uncover], [data-lesson], [data-dialog]`;

/**
 * @typedef {object} Tap
 * @property {HTMLElement} control
 * @property {string} name the heading of the control's tip, which outlasts a change of its detail
 * @property {string} label all its words
 * @property {string} run the moves that it plays
 * @property {boolean} drafts
 * @property {boolean} doubled it was the second half of a double tap
 * @property {boolean} [late] a move has been made since, so its control must read just the same
 */

let first = { time: -Infinity, x: 0, y: 0, key: "" }; // the gesture that a double tap would repeat
let doubled = false; // whether the present gesture does
/** @type {Tap | null} */
let previous = null;
/** @type {Tap[]} */
let queue = [];
let releasing = false;

export const isBusy = () => document.body.getAttribute("aria-busy") === "true";

/** @param {boolean} busy what is drawn is out of date while the page is busy */
export function setBusy(busy) {
  if (busy) endGlides(); // or the answer would wait behind their frames
  document.body.setAttribute("aria-busy", `${busy}`);
}

/** @param {typeof first} gesture */
function isDouble(gesture) {
  const near = Math.hypot(gesture.x - first.x, gesture.y - first.y) < DOUBLE_TAP_PX;
  if (near && gesture.key === first.key && gesture.time - first.time < DOUBLE_TAP_MS) return true;
  first = gesture;
  return false;
}

/**
 * @param {HTMLElement} control
 * @returns {Tap}
 */
function tapOn(control) {
  const { tip = "", move = "", then = "" } = control.dataset;
  const label = control.getAttribute("aria-label") ?? control.textContent?.trim() ?? "";
  const name = /^<h4>.*?<\/h4>/s.exec(tip)?.[0] ?? label;
  return { control, name, label, run: move + then, drafts: "draft" in control.dataset, doubled };
}

/** @type {(one: Tap, other: Tap) => boolean} */
const onSameControl = (one, other) => one.control === other.control && one.name === other.name;

/**
 * Whether the tap is to act now. A control that adds to a draft may be tapped at any speed.
 * @param {Tap} tap
 */
function admit(tap) {
  const again = previous !== null && onSameControl(tap, previous);
  const adding = again && tap.drafts && previous?.drafts;
  if (tap.doubled && !adding) return false;
  previous = tap;
  if (!isBusy() || !tap.control.matches(QUEUED)) return true;
  if (adding || !again) queue.push(tap); // any other repeat is impatience
  return false;
}

/**
 * The control that a queued tap meant, on the page as it is now.
 * @param {Tap} tap
 */
function meantBy(tap) {
  const fitting = all(QUEUED)
    .map(tapOn)
    .filter((each) => !each.control.matches(":disabled") && (each.drafts || !tap.doubled))
    .filter((each) => !tap.late || each.run === tap.run);
  const exact = tap.late && !tap.control.matches("[data-key=undo]");
  const same = exact ? undefined : fitting.find((each) => onSameControl(each, tap));
  return (same ?? fitting.find((each) => each.label === tap.label))?.control;
}

/**
 * Make the queued taps, until one of them makes the page busy again.
 * @param {boolean} answered whether a move was made since they were tapped
 */
export function releaseTaps(answered) {
  if (answered) for (const tap of queue) tap.late = true;
  while (queue.length && !isBusy()) {
    const [tap] = queue;
    const control = meantBy(tap);
    if (!control && !tap.doubled) return dropTaps();
    queue.shift();
    releasing = true;
    control?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    releasing = false;
  }
}

/** Forget the queued taps, and say so. */
export function dropTaps() {
  const meant = queue.find((tap) => !tap.doubled);
  queue = [];
  if (meant) notify(`The table changed before your tap, so this was not done: ${meant.label}.`);
}

addEventListener(
  "click",
  ({ detail, timeStamp: time, clientX: x, clientY: y }) => {
    // A click with no count comes from a key or a script, and is part of an earlier gesture.
    if (detail) doubled = isDouble({ time, x, y, key: "" });
  },
  true,
);

addEventListener(
  "keydown",
  ({ key, repeat, timeStamp: time }) => {
    const twice = isDouble({ time, x: 0, y: 0, key });
    doubled = repeat || (twice && (key === "Enter" || key === " "));
  },
  true,
);

// A screen reader's click has no gesture before it, so a gesture must not outlast its own clicks.
for (const type of ["click", "keyup"]) {
  addEventListener(type, () => setTimeout(() => (doubled = false)), true);
}

// The other scripts listen on the document, which a click reaches after the body.
document.body.addEventListener("click", (event) => {
  if (releasing) return;
  const control = hit(event, GUARDED);
  const onBackdrop = event.target instanceof HTMLDialogElement;
  if (control ? admit(tapOn(control)) : !(doubled && onBackdrop)) return;
  event.stopPropagation();
  event.preventDefault();
});
