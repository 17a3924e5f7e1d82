/** Small helpers for finding things on the page. */

const FOLDED = "details:not([open]) > :not(summary), details:not([open]) > :not(summary) *";

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @param {string} id */
export const input = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @param {string} selector
 * @param {ParentNode} root
 */
export const all = (selector, root = document) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);

/**
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
export const hit = (event, selector) => (event.target instanceof Element ? event.target.closest(selector) : null);

/**
 * Call `handler` with whatever matching element is clicked, now or later.
 * @param {string} selector
 * @param {(element: HTMLElement, event: MouseEvent) => unknown} handler
 */
export function onClick(selector, handler) {
  document.addEventListener("click", (event) => {
    const element = hit(event, selector);
    if (element) handler(element, event);
  });
}

/** @param {Element} element */
export const isShown = (element) => element.getClientRects().length > 0 && !element.matches(FOLDED);

const PHONE = matchMedia("(max-width: 1000px), (max-height: 560px)");

/** Whether layout.css shows tabs, as on a phone held either way. */
export const onPhone = () => PHONE.matches;

/** Show the controls that were hidden until their script could fill them in and hear them. */
export function showScriptedControls() {
  for (const element of all(".awaits-script")) element.classList.remove("awaits-script");
}
