/** Changes the page to match new HTML, keeping elements alive so that they glide. */

import { all } from "./dom.js";
import { keepingFocus } from "./focus.js";

const GLIDE_MS = 450;

/** @param {Node} node */
const keyOf = (node) => (node instanceof Element ? node.getAttribute("data-key") : null);

/**
 * @param {Element} element
 * @param {string} html
 */
export function patch(element, html) {
  // A shallow twin parses the HTML in the right namespace, SVG or not.
  const wanted = /** @type {Element} */ (element.cloneNode(false));
  wanted.innerHTML = html;
  keepingFocus(element, () => patchChildren(element, wanted));
}

/** @param {Record<string, string>} regions their HTML, by element id */
export function patchRegions(regions) {
  // Finding a new place for the focus lays out the page, so its region is done last.
  const focused = document.activeElement;
  const found = Object.keys(regions).flatMap((id) => document.getElementById(id) ?? []);
  found.sort((one, other) => Number(one.contains(focused)) - Number(other.contains(focused)));
  for (const region of found) patch(region, regions[region.id]);
}

/**
 * @param {Element} parent
 * @param {Element} wanted
 */
function patchChildren(parent, wanted) {
  const old = [...parent.childNodes];
  const keyed = new Map(old.filter(keyOf).map((node) => [keyOf(node), node]));
  const unkeyed = old.filter((node) => !keyOf(node));
  const children = [...wanted.childNodes].map((node) => {
    const key = keyOf(node);
    const match = key ? keyed.get(key) : unkeyed.shift();
    keyed.delete(key);
    if (match?.nodeName !== node.nodeName) return node;
    if (match instanceof Element && node instanceof Element) patchElement(match, node);
    else if (match.nodeValue !== node.nodeValue) match.nodeValue = node.nodeValue;
    return match;
  });
  const staying = new Set(children);
  for (const node of old) if (!staying.has(node)) node.remove();
  let next = parent.firstChild;
  for (const node of children) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * @param {Element} element
 * @param {Element} wanted
 */
function patchElement(element, wanted) {
  if (element.isEqualNode(wanted)) return;
  // Whether a panel or a dialog is open is the reader's choice, so a rival's move never closes it.
  if (element.matches("details, dialog")) wanted.toggleAttribute("open", element.hasAttribute("open"));
  for (const name of element.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) element.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
  patchChildren(element, wanted);
}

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
  return new Map(pieces.map((piece) => [keyOf(piece), { piece, at: place(piece) }]));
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
