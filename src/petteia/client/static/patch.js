/** Changes the page to match new HTML, keeping elements alive so that they glide. */

import { keepingFocus } from "./focus.js";
import { Parts } from "./parts.js";

/** @type {WeakMap<Element, import("./parts.js").Shown>} */
const drawn = new WeakMap();

/** @param {Node} node */
const keyOf = (node) => (node instanceof Element ? node.getAttribute("data-key") : null);

/**
 * @param {Element} element
 * @param {string[]} html in parts. Those that it already shows are not parsed again.
 */
export const patch = (element, ...html) => keepingFocus(element, () => patchParts(element, html));

/**
 * @param {Record<string, string[]>} regions their HTML in parts, by element id
 * @param {() => void} [finish] further changes. Finding a new place for the focus lays out the page, so they go first.
 */
export function patchRegions(regions, finish) {
  const found = Object.keys(regions).flatMap((id) => document.getElementById(id) ?? []);
  const redraw = () => {
    for (const region of found) patchParts(region, regions[region.id]);
    finish?.();
  };
  const focused = found.find((region) => region.contains(document.activeElement));
  if (focused) keepingFocus(focused, redraw);
  else redraw();
}

/**
 * @param {Element} element
 * @param {string[]} html
 */
function patchParts(element, html) {
  const parts = new Parts(element, html, drawn.get(element));
  patchChildren(element, parts.wanted, parts);
  drawn.set(element, parts.finish());
}

/**
 * @param {Element} parent
 * @param {Element} wanted
 * @param {Parts} parts
 */
function patchChildren(parent, wanted, parts) {
  const free = [...parent.childNodes].filter((node) => !parts.kept.has(node));
  const keyed = new Map(free.filter(keyOf).map((node) => [keyOf(node), node]));
  const unkeyed = free.filter((node) => !keyOf(node));
  const children = [...wanted.childNodes].flatMap((node) => {
    const unchanged = parts.standIns.get(node);
    if (unchanged) return unchanged;
    const key = keyOf(node);
    const match = key ? keyed.get(key) : unkeyed.shift();
    keyed.delete(key);
    if (match?.nodeName !== node.nodeName) return node;
    if (match instanceof Element && node instanceof Element) patchElement(match, node, parts);
    else if (match.nodeValue !== node.nodeValue) match.nodeValue = node.nodeValue;
    parts.matches.set(node, match);
    return match;
  });
  const staying = new Set(children);
  for (const node of [...parent.childNodes]) if (!staying.has(node)) node.remove();
  let next = parent.firstChild;
  for (const node of children) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * @param {Element} element
 * @param {Element} wanted
 * @param {Parts} parts
 */
function patchElement(element, wanted, parts) {
  if (element.isEqualNode(wanted) && !parts.aroundKept.has(element)) return;
  // Whether a panel or a dialog is open is the reader's choice, so a rival's move never closes it.
  if (element.matches("details, dialog")) wanted.toggleAttribute("open", element.hasAttribute("open"));
  for (const name of element.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) element.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
  patchChildren(element, wanted, parts);
}
