/** The pages of players and clubs. */

import { all } from "../dom.js";
import { attempt, showDates } from "./forms.js";
import { exchangeSeats, useCode } from "./player.js";
import { fitAlertSettings } from "./push.js";

function useLinkedCode() {
  const code = new URLSearchParams(location.hash.slice(1)).get("device");
  if (!code) return false;
  history.replaceState(null, "", location.pathname);
  attempt(all("[data-sign-in]")[0], async () => (await useCode(code, false)) && location.assign("/"));
  return true;
}

/** Offer only the seat counts of the chosen game, and a guest's name only where no member is chosen. */
function fitForms() {
  for (const game of all("option[data-seats]:checked")) {
    const counts = (game.dataset.seats ?? "").split(" ");
    const seats = /** @type {HTMLSelectElement} */ (game.closest("form")?.querySelector("[name=seats]"));
    for (const option of seats.options) option.disabled = !counts.includes(option.value);
    if (!counts.includes(seats.value)) seats.value = counts[counts.length - 1];
  }
  for (const line of all(".entered")) {
    const [member, guest] = /** @type {HTMLInputElement[]} */ (all("[name]", line));
    guest.style.visibility = member.value ? "hidden" : "";
  }
}

showDates();
fitAlertSettings();
fitForms();
document.addEventListener("change", fitForms);
addEventListener("hashchange", useLinkedCode);
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// Seats from before there were players make one.
if (!useLinkedCode() && location.pathname === "/me" && !document.getElementById("devices")) {
  exchangeSeats().then(
    ({ name }) => name !== null && location.assign("/"),
    () => null,
  );
}
