/** The lines that someone has tried in one game. This browser keeps them. */

import { recall, remember } from "../storage.js";

/** @typedef {{at: number, line: import("./explorer.js").Turn[]}} Variation */

const MOST = 30;
const name = `variations.${document.body.dataset.table}`;

/** @returns {Variation[]} */
export const variations = () => recall(name, []);

/** @type {(whole: Variation, start: Variation) => boolean} */
const beginsWith = (whole, start) =>
  whole.at === start.at && start.line.every((turn, number) => `${turn}` === `${whole.line[number]}`);

/**
 * Keep a line, in place of one that it goes on from.
 * @param {Variation} tried
 * @param {number} current which to prefer, of several that begin with it
 * @returns {number} its place in the list
 */
export function keepVariation({ at, line }, current) {
  const [kept, tried] = [variations(), { at, line }];
  if (kept[current] && beginsWith(kept[current], tried)) return current;
  const longer = kept.findIndex((each) => beginsWith(each, tried));
  if (longer >= 0) return longer;
  const shorter = kept.findIndex((each) => beginsWith(tried, each));
  if (shorter >= 0) kept[shorter] = tried;
  else kept.push(tried);
  const latest = kept.slice(-MOST);
  remember(name, latest);
  return latest.indexOf(tried);
}

/** @param {number} number */
export function forgetVariation(number) {
  const rest = variations().filter((_, place) => place !== number);
  remember(name, rest.length ? rest : null);
}
