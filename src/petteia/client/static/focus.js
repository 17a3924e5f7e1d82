/** Keeps the keyboard's focus on the page while parts of it are redrawn. */

import { all, isShown } from "./dom.js";

const FOCUSABLE = "a[href], summary, [tabindex], :is(button, input, select):enabled";

/** @param {HTMLElement} element which need not be a tab stop */
export function focusOn(element) {
  if (!element.matches(FOCUSABLE)) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

/**
 * Run `redraw`. If it takes away what had the focus, that goes to the question, which never acts.
 * In a dialog, or on a page with no question, it goes to what stands in the same place.
 * @param {Element} region
 * @param {() => void} redraw
 */
export function keepingFocus(region, redraw) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  if (!region.contains(focused)) return redraw();
  const place = all(FOCUSABLE, region).indexOf(focused);
  redraw();
  if (focused.isConnected && focused.matches(FOCUSABLE)) {
    if (document.activeElement !== focused) focusOn(focused); // moving an element blurs it
    return;
  }
  const box = region.closest("dialog");
  const question = box ? undefined : [...all("#prompt"), ...all("#bar")].find(isShown);
  const next = question ?? all(FOCUSABLE, region)[place] ?? all(FOCUSABLE, box ?? document.body).find(isShown);
  if (next) focusOn(next);
}
