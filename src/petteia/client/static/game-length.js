/** The new-game form's estimate of how long a game takes, live and over days. */

import { all } from "./dom.js";

const HOURS_TO_ANSWER = 4;

/** @param {number} minutes */
function duration(minutes) {
  if (minutes < 55) return `${5 * Math.round(minutes / 5)} minutes`;
  const hours = Math.round(minutes / 30) / 2;
  return hours === 1 ? "an hour" : `${hours} hours`;
}

/**
 * Bots are taken to need no time.
 * @param {HTMLElement} form
 * @param {string[]} kinds of each seat
 */
export function showLength(form, kinds) {
  const [line] = all("[data-length]", form);
  if (!line) return;
  /** @type {{players: number[], minutes: [number, number], waits: Record<number, number>}} */
  const { players, minutes, waits } = JSON.parse(line.dataset.length ?? "");
  const people = kinds.filter((kind) => kind === "human" || kind === "open").length;
  const size = (kinds.length - players[0]) / Math.max(1, players[players.length - 1] - players[0]);
  const live = ((minutes[0] + size * (minutes[1] - minutes[0])) * people) / kinds.length;
  const days = Math.round((waits[kinds.length] * people * HOURS_TO_ANSWER) / 24);
  const slow = ` Played slowly, about ${days} days if each answers in ${HOURS_TO_ANSWER} hours; pre-moves shorten that.`;
  line.textContent = people ? `Played live, about ${duration(live)}.${kinds.includes("open") && days ? slow : ""}` : "";
}
