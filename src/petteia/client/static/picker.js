/** Options of the new-game form whose choices are shown as pictures. */

import { all } from "./dom.js";

/** @param {ParentNode} choice */
const radioOf = (choice) => /** @type {HTMLInputElement} */ (choice.querySelector("input"));

/**
 * Mark the choices that suit so many players, and stop the form while one that does not is chosen.
 * @param {HTMLElement} form
 * @param {number} players
 */
export function fitPickers(form, players) {
  const listed = (text = "") => text.split(" ").includes(String(players));
  for (const choice of all(".choice", form)) {
    const { players: allowed, best } = choice.dataset;
    const unfit = Boolean(allowed) && !listed(allowed) && !choice.closest(".from-file");
    choice.classList.toggle("unfit", unfit);
    choice.classList.toggle("best", listed(best));
    const reason = `${all("b", choice)[0].textContent} is not for ${players} players.`;
    radioOf(choice).setCustomValidity(unfit && radioOf(choice).checked ? reason : "");
  }
}

/**
 * Add the choices that a component file brings.
 * @param {HTMLElement} form
 * @param {Record<string, string[]> | null} choices by option; null if there is no file
 */
export function offerInPickers(form, choices) {
  for (const picker of all("[data-picker]", form)) {
    picker.classList.toggle("from-file", choices !== null);
    const listed = all(".choice", picker).map((choice) => radioOf(choice).value);
    const { content } = /** @type {HTMLTemplateElement} */ (all("template", picker)[0]);
    for (const value of choices?.[picker.dataset.picker ?? ""] ?? []) {
      if (listed.includes(value)) continue;
      const choice = /** @type {DocumentFragment} */ (content.cloneNode(true));
      radioOf(choice).value = all("b", choice)[0].textContent = value;
      picker.append(choice);
    }
  }
}
