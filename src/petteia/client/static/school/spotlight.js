/** Lights parts of the table and points at one control, from a layer above the page. */

import { reveal } from "../camera.js";
import { all, byId, isShown, onPhone } from "../dom.js";

/** @typedef {{left: number, top: number, width: number, height: number}} Box */

const SETTLE_MS = 520; // pieces glide for a little less
const MARGIN = 4;
const layer = document.body.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "svg"));
layer.id = "spotlight";
layer.setAttribute("aria-hidden", "true");

/** @type {Element[]} */
let lit = [];
/** @type {Element | null} */
let pointed = null;
let dim = false;
let due = false;

/**
 * What can be seen of an element, inside every box that clips it.
 * @param {Element} element
 */
function seen(element) {
  if (!element.isConnected || !isShown(element)) return null;
  let { left, top, right, bottom } = element.getBoundingClientRect();
  [left, top, right, bottom] = [left - MARGIN, top - MARGIN, right + MARGIN, bottom + MARGIN];
  for (let outer = element.parentElement; outer; outer = outer.parentElement) {
    if (outer instanceof SVGElement || getComputedStyle(outer).overflow === "visible") continue;
    const box = outer.getBoundingClientRect();
    [left, top] = [Math.max(left, box.left + 1), Math.max(top, box.top + 1)];
    [right, bottom] = [Math.min(right, box.right - 1), Math.min(bottom, box.bottom - 1)];
  }
  const [width, height] = [right - left, bottom - top];
  return Math.min(width, height) > 1.5 * MARGIN ? { left, top, width, height } : null;
}

/** @param {Box[]} boxes those that overlap in a row or a column become one */
function joined(boxes) {
  /** @type {Box[]} */
  const whole = [];
  for (const box of boxes) {
    const last = whole.at(-1);
    const [across, down] = last ? [box.left - last.left, box.top - last.top] : [-9, -9];
    if (last && Math.abs(down) < 2 && across >= 0 && across <= last.width) {
      last.width = Math.max(last.width, across + box.width);
    } else if (last && Math.abs(across) < 2 && down >= 0 && down <= last.height) {
      last.height = Math.max(last.height, down + box.height);
    } else whole.push(box);
  }
  return whole;
}

/** @type {(box: Box, kind: string) => string} */
const ring = ({ left, top, width, height }, kind) =>
  `<rect class="${kind}" x="${left}" y="${top}" width="${width}" height="${height}" rx="10"/>`;

/**
 * A point near the box's top or bottom where a tap lands on the element, whatever its shape.
 * @param {Element} element
 * @param {Box} box
 * @param {boolean} fromBelow
 */
function spotOn(element, { left, top, width, height }, fromBelow) {
  const control = element.closest("[data-move], [data-draft]");
  for (const down of [0.14, 0.3, 0.5, 0.4, 0.6, 0.75, 0.85]) {
    for (const across of [0.5, 0.4, 0.6, 0.25, 0.75, 0.15, 0.85]) {
      const [x, y] = [left + across * width, top + (fromBelow ? 1 - down : down) * height].map(Math.round);
      if (document.elementFromPoint(x, y)?.closest("[data-move], [data-draft]") === control) return { x, y };
    }
  }
  return null;
}

function draw() {
  due = false;
  const boxes = joined(lit.map(seen).filter((box) => box !== null));
  const target = pointed && seen(pointed);
  let html = boxes.map((box) => ring(box, "edge") + ring(box, "ring")).join("");
  if (dim && boxes.length) {
    const holes = boxes.map((box) => ring(box, "hole")).join("");
    const whole = 'width="100%" height="100%"';
    html = `<mask id="holes"><rect ${whole} fill="#fff"/>${holes}</mask>
      <rect class="shade" ${whole} mask="url(#holes)"/>${html}`;
  }
  if (target && pointed) {
    const above = document.elementFromPoint(target.left + target.width / 2, target.top - 36);
    const below = target.top < 60 || Boolean(pointed.closest("#bar") || above?.closest("#hints, #coach"));
    const { x, y } = spotOn(pointed, target, below) ?? { x: target.left + target.width / 2, y: target.top };
    html += `${ring(target, "edge")}${ring(target, "ring")}
      <g transform="translate(${x} ${y}) scale(1 ${below ? -1 : 1})">
      <path class="arrow" d="M0-2l-12-14h7v-13h10v13h7z"/></g>`;
  }
  layer.innerHTML = html;
}

function redraw() {
  if (!due && (lit.length || pointed || layer.firstChild)) {
    due = true;
    requestAnimationFrame(draw);
  }
}

/** @param {Element} element opens its tab or panel, and scrolls to it */
function bringUp(element) {
  const panel = element.closest("[data-panel]");
  if (onPhone() && !isShown(element) && (panel || element.closest("#board"))) {
    const name = panel?.getAttribute("data-panel") ?? "map";
    const tab = name === "score" ? "seats" : name;
    all(`[data-tab="${tab}"]`)[0]?.click();
  }
  for (let fold = element.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) {
    fold.open = true;
  }
  if (!element.closest("#board")) element.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/**
 * @param {Element[]} elements
 * @param {Element | null} target gets an arrow
 * @param {boolean} shading whether the rest of the page is dimmed
 */
export function light(elements, target = null, shading = false) {
  [lit, pointed, dim] = [elements, target, shading];
  const things = target ? [...elements, target] : elements;
  const onBoard = things.filter((thing) => thing.closest("#board"));
  if ((shading || target) && onBoard.length && !things.some((thing) => thing.closest("#sheet"))) {
    for (const sheet of all("#sheet > details")) sheet.removeAttribute("open");
  }
  // A phone shows one tab, which must be the one to move in.
  if (shading || !onPhone()) for (const thing of [...elements].reverse()) bringUp(thing);
  if (shading || target) {
    document.body.classList.toggle("on-board", target ? onBoard.includes(target) : onBoard.length > 0);
  }
  if (target) bringUp(target);
  if (onBoard.length) reveal(onPhone() && target?.closest("#board") ? [target] : onBoard);
  redraw();
  setTimeout(redraw, SETTLE_MS);
}

/**
 * The drawn control that plays a run of moves or, with none, sets a draft.
 * @param {{run: string[], draft?: string}} click
 */
export function controlOf({ run, draft }) {
  const found = all(":is([data-move], [data-draft]):not(dialog *, #hints *)").filter(({ dataset }) =>
    run.length ? [dataset.move, ...JSON.parse(dataset.then ?? "[]")].join() === run.join() : dataset.draft === draft,
  );
  const shown = found.filter(isShown);
  return shown.find((control) => !control.closest("#board")) ?? shown[0] ?? found[0] ?? null;
}

for (const type of ["scroll", "click", "toggle", "animationend"]) document.addEventListener(type, redraw, true);
new MutationObserver(redraw).observe(byId("board"), { attributeFilter: ["viewBox"] });
new ResizeObserver(redraw).observe(byId("map"));
addEventListener("resize", redraw);
