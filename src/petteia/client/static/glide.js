/** Glides the things that a redraw has moved, and fades in the new ones. */

import { all } from "./dom.js";

const GLIDE_MS = 450;

/**
 * Where each keyed thing is: `at` on the screen or the board, and `within` its own group of the board.
 * The board's units are used so that panning, or a resized or repacked board, is not taken for movement.
 */
function survey() {
  const board = document.querySelector("#pieces");
  /** @type {Map<Node | null, DOMMatrix | undefined>} */
  const matrices = new Map();
  /** @type {(group: any, point: DOMPoint) => DOMPoint} */
  const inUnitsOf = (group, point) => {
    if (!matrices.has(group)) matrices.set(group, group.getScreenCTM?.()?.inverse());
    return point.matrixTransform(matrices.get(group));
  };
  /** @param {Element} piece */
  function place(piece) {
    const { x, y, width, height } = piece.getBoundingClientRect();
    if (!width) return { piece };
    if (!board?.contains(piece)) return { piece, at: { x, y } };
    const centre = new DOMPoint(x + width / 2, y + height / 2);
    return { piece, at: inUnitsOf(board, centre), within: inUnitsOf(piece.parentNode, centre) };
  }
  return new Map(all("[data-key]:not(details, #bar *, dialog *)").map((piece) => [piece.dataset.key, place(piece)]));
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
  for (const [key, now] of survey()) {
    const [was, { piece }] = [before.get(key), now];
    const [from, at] = was?.piece === piece && now.within ? [was.within, now.within] : [was?.at, now.at];
    if (!at) continue;
    if (!was) stirred.set(piece, { opacity: [0, getComputedStyle(piece).opacity] });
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
