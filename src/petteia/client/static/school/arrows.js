/** Arrows on the board, at the places that plans name. */

import { all, byId } from "../dom.js";

const board = /** @type {SVGSVGElement} */ (/** @type {unknown} */ (byId("board")));
const layer = board.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "g"));
layer.id = "arrows";
layer.setAttribute("aria-hidden", "true");
const TILTS = [0, -50, 50]; // degrees, so that plans which share a place all show
const SIZE = Math.max(1, 0.8 / (Number(board.dataset.legible) || 0.8));

/** @param {HTMLElement} plan its places on the board, in order */
export const placesOf = (plan) =>
  /** @type {string[]} */ (JSON.parse(plan.dataset.places ?? "[]")).flatMap((name) =>
    all(`#board [data-place="${CSS.escape(name)}"]`).slice(-1),
  );

/** @param {HTMLElement[]} plans best first; each arrow bears its plan's number */
export function drawArrows(plans) {
  const toBoard = board.getScreenCTM()?.inverse();
  const arrows = plans.flatMap((plan, rank) =>
    placesOf(plan).map((place) => {
      const { x, y, width, height } = place.getBoundingClientRect();
      if (!width) return "";
      const at = new DOMPoint(x + width / 2, y + height / 2).matrixTransform(toBoard);
      return `<g class="${plan.matches(".picked") ? "picked" : ""}"
        transform="translate(${at.x} ${at.y}) rotate(${TILTS[rank]}) scale(${SIZE})">
        <path d="M0-8l-15-18h6v-24h18v24h6z"/><text y="-29">${rank + 1}</text></g>`;
    }),
  );
  layer.innerHTML = arrows.reverse().join("");
}
