/** How far this browser has got in each lesson, and the first game that follows them. */

import { onClick } from "../dom.js";
import { recall, remember } from "../storage.js";
import { makeTable, reasonOf } from "../requests.js";

/** @type {(game: string) => string[]} */
export const finished = (game) => recall(`learnt.${game}`, []);

/** @type {(game: string, lesson: string) => void} */
export const finish = (game, lesson) => remember(`learnt.${game}`, [...new Set([...finished(game), lesson])]);

/** @type {(game: string, lesson: string) => number} from 0 */
export const stepReached = (game, lesson) => recall(`step.${game}.${lesson}`, 0);

/** @type {(game: string, lesson: string, step: number) => unknown} */
export const reachStep = (game, lesson, step) => remember(`step.${game}.${lesson}`, step || null);

/** @param {(reason: string) => unknown} complain */
export function offerFirstGame(complain) {
  onClick("[data-first-game]", async ({ dataset }, event) => {
    if (event.detail > 1) return;
    try {
      await makeTable("/api/tables", JSON.parse(dataset.firstGame ?? ""));
    } catch (error) {
      complain(reasonOf(error));
    }
  });
}
