/** Glides the things that a redraw has moved, and fades in the new ones. */

import { all } from "./dom.js";

const GLIDE_MS = 450;

/** Where each keyed thing is on the screen. */
function survey() {
  // The board's pieces are in its units, so that panning or a resized panel is not taken for movement.
  const board = /** @type {SVGGraphicsElement | null} */ (document.querySelector("#pieces"));
  const toBoard = board?.getScreenCTM()?.inverse();
  /** @param {Element} piece */
  function place(piece) {
    const { x, y, width, height } = piece.getBoundingClientRect();
    if (!width) return null;
    return board?.contains(piece) ? new DOMPoint(x + width / 2, y + height / 2).matrixTransform(toBoard) : { x, y };
  }
  const pieces = all("[data-key]:not(details, #bar *, dialog *)");
  return new Map(pieces.map((piece) => [piece.dataset.key, { piece, at: place(piece) }]));
}

/** @type {Animation[]} */
const glides = [];

/** Put every gliding thing in its place. Each frame of a glide repaints the table. */
export function endGlides() {
  for (const glide of glides.splice(0)) glide.cancel();
}

/**
 * Run `change`, then glide each keyed thing from where it was, and fade in the new ones.
 * @param {() => void} change
 * @returns {Element[]} what moved or appeared
 */
export function gliding(change) {
  const before = survey();
  endGlides();
  change();
  /** @type {Map<Element, PropertyIndexedKeyframes>} */
  const stirred = new Map();
  for (const [key, { piece, at }] of survey()) {
    const from = before.get(key)?.at;
    if (!at) continue;
    if (!before.has(key)) stirred.set(piece, { opacity: [0, getComputedStyle(piece).opacity] });
    else if (from && Math.hypot(from.x - at.x, from.y - at.y) > 4) {
      stirred.set(piece, { translate: [`${from.x - at.x}px ${from.y - at.y}px`, "0 0"] });
    }
  }
  // They start after the caller's own measuring, which would restyle them each time.
  queueMicrotask(() => {
    const timing = { duration: GLIDE_MS, easing: "ease-in-out" };
    for (const [piece, frames] of stirred) glides.push(piece.animate(frames, timing));
  });
  return [...stirred.keys()];
}
