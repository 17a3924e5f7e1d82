/** Dialogs, and the notice that comes and goes. */

import { byId, dialog, onClick } from "./dom.js";
import { playSound } from "./sounds.js";

let fading = 0;

/**
 * @param {string} text empty clears it
 * @param {{good?: boolean, lasting?: boolean, rule?: string, seconds?: number}} options
 */
export function notify(text, { good = false, lasting = false, rule = "", seconds = good ? 2 : 6 } = {}) {
  const notice = byId("notice");
  if (text && !good && !lasting) {
    closeDialogs(); // or it would be hidden behind one
    playSound("refusal");
  }
  notice.textContent = text;
  if (rule) {
    const link = notice.appendChild(document.createElement("button"));
    link.dataset.rule = rule;
    link.textContent = `Rule ${rule}`;
  }
  notice.classList.toggle("good", good);
  clearTimeout(fading);
  if (!lasting) fading = setTimeout(() => (notice.textContent = ""), 1000 * seconds);
}

export function closeDialogs() {
  for (const box of document.querySelectorAll("dialog")) if (box.matches(":modal")) box.close();
}

/** @param {string} id */
export function openDialog(id) {
  closeDialogs();
  dialog(id).showModal();
}

onClick("[data-dialog]", ({ dataset }) => openDialog(dataset.dialog ?? ""));
onClick("dialog", (box, event) => {
  if (event.target === box && box.matches(":modal") && box instanceof HTMLDialogElement) box.close();
});
