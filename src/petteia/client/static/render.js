/** Shows what the server has drawn: regions, the log and a phone's tabs. */

import { countHidden, reveal } from "./camera.js";
import { all, byId, hit, onClick, onPhone } from "./dom.js";
import { recall } from "./storage.js";
import { gliding } from "./glide.js";
import { patchRegions } from "./patch.js";
import { refreshTip } from "./tips.js";

/**
 * @typedef {object} Picture
 * @property {Record<string, string[]>} regions those that changed, by element id
 * @property {{keep: number, add: string[]} | null} log
 */

const REDUCED_MOTION = matchMedia("(prefers-reduced-motion)");
const log = byId("log");
const lines = all("ol", log)[0];
let tab = "";
let first = true;
let following = true; // the reader has not scrolled back

log.addEventListener("scroll", () => (following = log.scrollHeight - log.scrollTop - log.clientHeight < 60));
new ResizeObserver(() => following && log.scrollTo(0, log.scrollHeight)).observe(log);

/**
 * Every change is made before anything is measured, since each measuring lays out the board again.
 * @param {Picture} picture
 * @param {string} [panel] if given, what can be played is brought up, as by `attend`
 */
export function show({ regions, log: change }, panel) {
  const draw = () =>
    patchRegions(regions, () => {
      openTab(tab);
      if (panel !== undefined) bringUp(panel);
      if (change) writeLog(change);
    });
  const still = first || !recall("glide", true) || REDUCED_MOTION.matches;
  const stirred = still ? (draw(), []) : gliding(draw);
  first = false;
  if (change && (following || !change.keep)) log.scrollTop = log.scrollHeight;
  refreshTip();
  if (panel !== undefined) reveal(boardTargets());
  countHidden();
  return stirred.filter((piece) => piece.closest("#board"));
}

/** @param {{keep: number, add: string[]}} change */
function writeLog({ keep, add }) {
  for (const line of [...lines.children].slice(keep)) line.remove();
  lines.insertAdjacentHTML("beforeend", add.join(""));
}

export const logLength = () => lines.children.length;

/** @param {number} read how many lines were there at the reader's last move */
export function markFresh(read) {
  [...lines.children].forEach((line, number) => line.classList.toggle("fresh", number >= read));
}

let marking = 0;

/** Some browsers let a keyboard scroll only what has a tab stop. */
function markScrollers() {
  clearTimeout(marking);
  marking = setTimeout(() => {
    for (const box of all(
      "#left, #low, #corner, #seats, #side, #sheet, .panel, .panel > .body, .panel > .body > :not([role])",
    )) {
      const overflowing = box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;
      if (overflowing && /auto|scroll/.test(getComputedStyle(box).overflow)) box.tabIndex = 0;
    }
    FADED.forEach(markMoreBelow);
  }, 200);
}

/** A phone shows no scroll bar, so a list that goes on fades out at its foot. */
const FADED = all("#low, #left, #seats, #side");

/** @param {Element} box */
function markMoreBelow(box) {
  box.classList.toggle("more-below", box.scrollHeight - box.scrollTop - box.clientHeight > 12);
}

for (const box of FADED) box.addEventListener("scroll", () => markMoreBelow(box), { passive: true });

for (const id of ["map", "seats"]) new ResizeObserver(markScrollers).observe(byId(id));

/** @param {string} id */
function openTab(id) {
  markScrollers();
  const buttons = all("[data-tab]");
  tab = buttons.some((button) => button.dataset.tab === id) ? id : "map";
  for (const button of buttons) button.setAttribute("aria-pressed", `${button.dataset.tab === tab}`);
  for (const panel of all("[data-panel]")) {
    const guest = panel.classList.toggle("guest", panel.dataset.alsoUnder === tab);
    const shown = panel.classList.toggle("shown", guest || panel.dataset.panel === tab);
    if (shown && onPhone() && panel instanceof HTMLDetailsElement) panel.open = true;
  }
}

/**
 * Put what can be played in front of the player.
 * @param {string} panel
 */
export function attend(panel) {
  bringUp(panel);
  reveal(boardTargets());
}

const boardTargets = () => all("#board :is([data-move], [data-draft], .chosen):not(.quiet)");

/** @param {string} panel */
function bringUp(panel) {
  if (panel) openTab(panel);
  for (const sheet of all("#sheet > details:has([data-move], [data-draft])")) {
    sheet.toggleAttribute("open", true);
  }
  document.body.classList.toggle("on-board", boardTargets().length > 0 && !all("#sheet > [open]").length);
}

/**
 * Open a tab, and fold any sheet that would lie over it.
 * @param {string} id
 */
export function turnToTab(id) {
  if (onPhone()) for (const sheet of all("#sheet > details")) sheet.removeAttribute("open");
  openTab(id);
  if (tab === "log") log.scrollTop = log.scrollHeight;
}

onClick("[data-tab]", ({ dataset }) => turnToTab(dataset.tab ?? ""));

document.addEventListener("keydown", (event) => {
  const control = hit(event, "[role=button]:not(button)");
  if (!control || (event.key !== "Enter" && event.key !== " ")) return;
  event.preventDefault();
  control.dispatchEvent(new MouseEvent("click", { bubbles: true }));
});
