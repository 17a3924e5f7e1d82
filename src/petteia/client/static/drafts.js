/** Each seat's drafts, step by step, so that Undo can go back through them. They outlast a reload. */

import { id } from "./seats.js";
import { recall, remember } from "./storage.js";

/**
 * @typedef {object} History
 * @property {string} prompt
 * @property {number} made how many moves the seat had made when it was asked
 * @property {string[]} steps the drafts that led to the present one, which is the last
 * @property {[number, string[]][]} played the `made` and `steps` of its last few moves
 */

const KEPT_MOVES = 20;
const CONFIRMING = /^confirm \w+ /; // a click that waits for its yes is no part of what was written

/** @type {Record<number, History>} by seat */
const histories = recall(`drafts.${id}`, {});
/** @type {History} */
let current = { prompt: "", made: 0, steps: [], played: [] };

function store() {
  const text = current.steps.at(-1) ?? "";
  remember(`drafts.${id}`, histories);
  remember(`draft.${id}`, text ? [current.prompt, text] : null);
  return text;
}

/** The prompt and the text of the last draft, for a page that connects anew. */
export const lastDraft = () => recall(`draft.${id}`, null);

/**
 * Follow a seat to the question that it is shown. A move that was taken back gets its draft again.
 * @param {number} seat
 * @param {{prompt: string, made: number, draft: string}} shown
 * @returns {string} the draft that the question should have
 */
export function openDraft(seat, { prompt, made, draft }) {
  const before = histories[seat];
  if (before?.prompt !== prompt) {
    const played = before?.played ?? [];
    const steps = draft ? [draft] : (played.find(([when]) => when === made)?.[1] ?? []);
    histories[seat] = { prompt, made, steps, played: played.filter(([when]) => when < made) };
  }
  const changed = current !== histories[seat];
  current = histories[seat];
  return changed ? store() : (current.steps.at(-1) ?? "");
}

/** @param {string} text an earlier draft, or none, goes back to that step */
export function writeDraft(text) {
  const steps = current.steps.filter((step) => !CONFIRMING.test(step));
  const earlier = steps.indexOf(text);
  current.steps = text && earlier < 0 ? [...steps, text] : steps.slice(0, earlier + 1);
  return store();
}

export function undoDraft() {
  current.steps.pop();
  return store();
}

/** Keep the draft whose move is about to be played. */
export function keepDraft() {
  const others = current.played.filter(([when]) => when !== current.made);
  const steps = current.steps.filter((step) => !CONFIRMING.test(step));
  current.played = [...others.slice(1 - KEPT_MOVES), [current.made, steps]];
  store();
}
