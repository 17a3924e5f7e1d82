/** This browser's Elo rating at a game's puzzles, and the choice of the next one. */

import { all } from "../dom.js";
import { pageUrl } from "../host.js";
import { recall, remember } from "../storage.js";

const FIRST_RATING = 1200;
const DAY_MS = 86_400_000;
const holder = all("[data-puzzles]")[0];
const game = holder.dataset.game ?? document.body.dataset.game;

/** @type {{id: string, rating: number, themes: string[]}[]} */
export const puzzles = JSON.parse(holder.dataset.puzzles ?? "[]");

/** @returns {{rating: number, tried: Record<string, boolean>}} each first try, and whether it was right */
export const standing = () => recall(`puzzles.${game}`, { rating: FIRST_RATING, tried: {} });

/**
 * Only a first try counts.
 * @param {string} id
 * @param {boolean} solved
 * @returns {number} the change
 */
export function rate(id, solved) {
  const { rating, tried } = standing();
  const puzzle = puzzles.find((each) => each.id === id);
  if (!puzzle || id in tried) return 0;
  const expected = 1 / (1 + 10 ** ((puzzle.rating - rating) / 400));
  const change = Math.round((Object.keys(tried).length < 10 ? 80 : 32) * (Number(solved) - expected));
  remember(`puzzles.${game}`, { rating: rating + change, tried: { ...tried, [id]: solved } });
  return change;
}

/** @param {string} id */
export const addressOf = (id) => pageUrl(`/puzzles/${game}/${encodeURIComponent(id)}`);

/** The same for everyone whose calendar shows the same day. */
export function daily() {
  const now = new Date();
  const day = Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / DAY_MS;
  return puzzles.map(({ id }) => id).sort()[day % puzzles.length];
}

/**
 * The untried puzzle nearest to the solver's rating; after those, the ones that were missed.
 * @param {string} theme
 * @param {string} [current]
 */
export function nextPuzzle(theme, current) {
  const { rating, tried } = standing();
  /** @param {(typeof puzzles)[number]} puzzle */
  const distance = ({ id, rating: own }) =>
    id in tried ? 1e4 * (1 + Number(tried[id]) + Math.random()) : Math.abs(own - rating);
  const fitting = puzzles.filter(({ id, themes }) => id !== current && (!theme || themes.includes(theme)));
  const ranked = (fitting.length ? fitting : puzzles).map((each) => ({ id: each.id, gap: distance(each) }));
  return ranked.sort((a, b) => a.gap - b.gap)[0].id;
}
