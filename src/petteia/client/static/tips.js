/** Tips on pointing, focus, a long press, or a tap on what cannot be played. They never act. */

import { all, byId, hit } from "./dom.js";

const LONG_PRESS_MS = 450;
const PRESS_DRIFT_PX = 10;
const ACTS = "[data-move], [data-draft], [data-do]";
const tip = byId("tip");

/** @type {HTMLElement | null} */
let subject = null;
let press = 0;
let pressed = false;
let touched = { x: 0, y: 0 };

/** @param {HTMLElement | null} element */
function show(element) {
  subject = element;
  refreshTip();
}

/** After the page has changed, keep the tip true of its subject. */
export function refreshTip() {
  const html = subject?.isConnected && subject.getAttribute("data-tip");
  tip.hidden = !html;
  if (!subject || !html) return;
  tip.innerHTML = html;
  const reader = all("[data-reader]")[0]?.dataset.reader;
  for (const name of tip.querySelectorAll(`.${reader}[data-you]`)) {
    name.textContent = name.getAttribute("data-you");
  }
  tip.style.left = tip.style.top = "0";
  const around = subject.getBoundingClientRect();
  const { width, height } = tip.getBoundingClientRect();
  const left = around.left + around.width / 2 - width / 2;
  const above = around.top - height - 8;
  const top = above > 4 ? above : Math.min(around.bottom + 8, innerHeight - height - 4);
  tip.style.left = `${Math.max(8, Math.min(left, innerWidth - width - 8))}px`;
  tip.style.top = `${Math.max(4, top)}px`;
}

export const hideTip = () => show(null);

/** @param {Event} event marks the place that a name stands for */
function seek(event) {
  for (const element of all("[data-place].sought, .holds-sought")) element.classList.remove("sought", "holds-sought");
  const place = hit(event, "[data-at]")?.dataset.at;
  if (place === undefined) return;
  for (const element of all(`[data-place="${CSS.escape(place)}"]`)) {
    element.classList.add("sought");
    element.closest("#tools > .panel")?.classList.add("holds-sought"); // `:has()` would search it at every change
  }
}

document.addEventListener("pointerover", (event) => {
  seek(event);
  if (event.pointerType !== "touch") show(event.buttons ? null : hit(event, "[data-tip]"));
});

document.documentElement.addEventListener("pointerleave", (event) => {
  if (event.pointerType !== "touch") hideTip();
});

document.addEventListener("focusin", (event) => {
  if (hit(event, ":focus-visible")) show(hit(event, "[data-tip]"));
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") hideTip();
});

document.addEventListener("pointerdown", (event) => {
  pressed = false;
  if (event.pointerType !== "touch") return;
  hideTip();
  const element = hit(event, "[data-tip]");
  clearTimeout(press);
  if (!element) return;
  touched = { x: event.clientX, y: event.clientY };
  press = setTimeout(() => {
    pressed = true;
    show(element);
  }, LONG_PRESS_MS);
});

for (const type of ["pointerup", "pointercancel"]) {
  document.addEventListener(type, () => clearTimeout(press));
}

document.addEventListener("pointermove", (event) => {
  if (Math.hypot(event.clientX - touched.x, event.clientY - touched.y) > PRESS_DRIFT_PX) clearTimeout(press);
});

document.addEventListener("contextmenu", (event) => {
  if (hit(event, "[data-tip]") && matchMedia("(hover: none)").matches) event.preventDefault();
});

document.addEventListener(
  "click",
  (event) => {
    if (pressed) event.stopPropagation();
    else show(hit(event, ACTS) ? null : hit(event, "[data-tip]"));
    pressed = false;
  },
  true,
);
