/** Pan and zoom of the board, by mouse, touch and buttons. */

import { all, byId, hit, isShown, onClick, onPhone } from "./dom.js";

const DRAG_PX = 7; // less than this is a click
const FINGER_PX = 22;
const BUTTONS_PX = 48; // the zoom buttons' share of the right edge
const LEAST_SHARE = 0.7; // of the legible zoom: scattered targets shrink the board no further
const CONTROLS = "[data-move], [data-draft]";
const board = /** @type {SVGSVGElement} */ (/** @type {unknown} */ (byId("board")));
const { width: WIDTH, height: HEIGHT } = board.viewBox.baseVal;
const [fitButton] = all("[data-zoom=fit]");
const LEGIBLE = Number(board.dataset.legible);

let x = WIDTH / 2;
let y = HEIGHT / 2;
/** Pixels to a board unit; 0 fits the whole board. */
let zoom = onPhone() ? LEGIBLE : 0;
/** The zoom that the player last chose, to which the view returns after showing far-flung targets. */
let chosen = zoom;

const frame = () => board.getBoundingClientRect();
const fitting = () => Math.min(frame().width / WIDTH, frame().height / HEIGHT);
const scale = () => Math.max(zoom, fitting());
/** @type {(value: number, low: number, high: number) => number} */
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** Keep the view on the board. Returns its size in board units, unless it is not shown. */
function keepOnBoard() {
  const [width, height] = [frame().width / scale(), frame().height / scale()];
  if (!(width > 0 && height > 0)) return undefined;
  const slack = zoom > fitting() ? 80 / scale() : 0; // so that no edge must stay under the buttons
  x = clamp(x, Math.min(width, WIDTH) / 2 - slack, WIDTH - Math.min(width, WIDTH) / 2 + slack);
  y = clamp(y, Math.min(height, HEIGHT) / 2 - slack, HEIGHT - Math.min(height, HEIGHT) / 2 + slack);
  return { width, height };
}

function apply() {
  const size = keepOnBoard();
  if (!size) return;
  const box = `${x - size.width / 2} ${y - size.height / 2} ${size.width} ${size.height}`;
  fitButton.hidden = onPhone() && !LEGIBLE && !zoom; // it would have nothing to switch between
  // Setting it, even unchanged, paints the whole map again.
  if (board.getAttribute("viewBox") !== box) board.setAttribute("viewBox", box);
  countHidden();
}

/** @param {Element} element */
function isInSight(element) {
  const [box, view] = [element.getBoundingClientRect(), frame()];
  const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
  const inside = x > view.left + 6 && x < view.right - 6 && y > view.top + 6 && y < view.bottom - 6;
  return inside && !document.elementFromPoint(x, y)?.closest("#map > :not(#board)");
}

const drawnControls = () => all(CONTROLS, board).filter(isShown);

let counting = 0;

/** A button says how many of the board's controls are out of sight, and goes to each in turn. */
export function countHidden() {
  cancelAnimationFrame(counting);
  counting = requestAnimationFrame(() => {
    const hidden = zoom > fitting() ? drawnControls().filter((control) => !isInSight(control)).length : 0;
    Object.assign(byId("more"), { hidden: !hidden, textContent: `${hidden} more` });
  });
}

let visited = -1;

function showMore() {
  const controls = drawnControls();
  const order = controls.map((_, step) => (visited + 1 + step) % controls.length);
  visited = order.find((number) => !isInSight(controls[number])) ?? -1;
  if (visited < 0) return;
  centreOn(controls[visited].getBoundingClientRect());
  apply();
}

/** @param {{left: number, right: number, top: number, bottom: number}} box on the screen */
function centreOn({ left, right, top, bottom }) {
  const view = frame();
  x += ((left + right) / 2 - view.left - view.width / 2) / scale();
  y += ((top + bottom) / 2 - view.top - view.height / 2) / scale();
}

/**
 * Zoom, keeping the board still under a point of the screen.
 * @param {number} factor
 * @param {{x: number, y: number}} [at]
 */
function zoomBy(factor, at) {
  const { left, top, width, height } = frame();
  const [dx, dy] = at ? [at.x - left - width / 2, at.y - top - height / 2] : [0, 0];
  const before = scale();
  chosen = zoom = before * factor > fitting() ? Math.min(before * factor, 4) : 0;
  x += dx / before - dx / scale();
  y += dy / before - dy / scale();
  apply();
}

/**
 * Bring these things into sight, moving as little as will do.
 * @param {Element[]} elements
 */
export function reveal(elements) {
  zoom = chosen;
  const boxes = keepOnBoard() && zoom ? comingBoxes(elements) : [];
  if (boxes.length) aimAt(boxes);
  apply();
}

/**
 * Where these things will be on the screen once the view is applied. Applying it first would cost a layout.
 * @param {Element[]} elements
 */
function comingBoxes(elements) {
  const [view, now] = [frame(), board.getScreenCTM() ?? new DOMMatrix()];
  const [coming, growth] = [scale(), scale() / now.a];
  const [left, top] = [view.left + view.width / 2 - x * coming, view.top + view.height / 2 - y * coming];
  return elements
    .map((element) => element.getBoundingClientRect())
    .filter((box) => box.width || box.height)
    .map(
      (box) =>
        new DOMRect(
          left + (box.x - now.e) * growth,
          top + (box.y - now.f) * growth,
          box.width * growth,
          box.height * growth,
        ),
    );
}

/** @param {DOMRect[]} boxes on the screen */
function aimAt(boxes) {
  const view = frame();
  const left = Math.min(...boxes.map((box) => box.left));
  const right = Math.max(...boxes.map((box) => box.right));
  const top = Math.min(...boxes.map((box) => box.top));
  const bottom = Math.max(...boxes.map((box) => box.bottom));
  const across = left >= view.left && right <= view.right - BUTTONS_PX;
  if (across && top >= view.top && bottom <= view.bottom) return;
  const before = scale();
  const fit = Math.min(1, (view.width - 2 * BUTTONS_PX) / (right - left), (view.height - 20) / (bottom - top));
  const shrink = Math.max(fit, Math.min(1, (LEAST_SHARE * LEGIBLE) / before));
  // If they cannot all be shown, the view goes to the one with the most others near it.
  /** @type {(box: DOMRect) => number} */
  const company = (box) =>
    boxes.filter(
      ({ x, y }) => Math.abs(x - box.x) * shrink < view.width / 2 && Math.abs(y - box.y) * shrink < view.height / 2,
    ).length;
  centreOn(shrink > fit ? boxes.reduce((a, b) => (company(b) > company(a) ? b : a)) : { left, right, top, bottom });
  zoom = before * shrink;
}

/**
 * The control nearest to a tap that missed, since a fingertip is wider than a small piece.
 * @param {MouseEvent} tap
 */
function nearly(tap) {
  const gaps = all(CONTROLS, board).map((control) => {
    const { left, right, top, bottom } = control.getBoundingClientRect();
    const [dx, dy] = [(left + right) / 2 - tap.clientX, (top + bottom) / 2 - tap.clientY];
    return { control, gap: Math.hypot(dx, dy) };
  });
  return gaps.filter(({ gap }) => gap < FINGER_PX).sort((a, b) => a.gap - b.gap)[0]?.control;
}

/** @type {Map<number, {x: number, y: number}>} */
const fingers = new Map();
let travelled = 0;
let touching = false;

board.addEventListener("pointerdown", (event) => {
  if (!fingers.size) travelled = 0;
  touching = event.pointerType === "touch";
  if (event.button === 0) fingers.set(event.pointerId, { x: event.clientX, y: event.clientY });
});

addEventListener("pointermove", (event) => {
  const was = fingers.get(event.pointerId);
  if (!was) return;
  const now = { x: event.clientX, y: event.clientY };
  fingers.set(event.pointerId, now);
  travelled += Math.hypot(now.x - was.x, now.y - was.y);
  if (travelled < DRAG_PX) return;
  const other = [...fingers.values()].find((finger) => finger !== now);
  if (other) {
    const span = (/** @type {typeof now} */ to) => Math.hypot(to.x - other.x, to.y - other.y) || 1;
    zoomBy(span(now) / span(was), other);
  } else {
    x -= (now.x - was.x) / scale();
    y -= (now.y - was.y) / scale();
    apply();
  }
});

for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
  addEventListener(type, (event) => fingers.delete(event.pointerId));
}

board.addEventListener(
  "click",
  (event) => {
    if (!event.detail) return; // from the keyboard, or sent just below
    if (travelled >= DRAG_PX) return event.stopPropagation(); // a drag never places a piece
    const meant = touching && !hit(event, CONTROLS) && nearly(event);
    if (!meant) return;
    event.stopPropagation();
    meant.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  },
  true,
);

board.addEventListener(
  "wheel",
  (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    zoomBy(Math.exp(-pixels / (event.ctrlKey ? 120 : 500)), { x: event.clientX, y: event.clientY });
  },
  { passive: false },
);

onClick("[data-zoom]", ({ dataset }) => {
  if (dataset.zoom === "more") return showMore();
  if (dataset.zoom !== "fit") return zoomBy(dataset.zoom === "in" ? 1.4 : 1 / 1.4);
  chosen = zoom = scale() === fitting() && onPhone() ? LEGIBLE : 0;
  apply();
});

let wasOnPhone = onPhone();
new ResizeObserver(() => {
  if (onPhone() !== wasOnPhone) chosen = zoom = (wasOnPhone = onPhone()) ? LEGIBLE : 0;
  apply();
}).observe(board);
