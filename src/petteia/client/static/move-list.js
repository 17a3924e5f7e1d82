/** The list of moves. The page behind a dialog is silent to a screen reader, so it repeats the news. */

import { all, byId, dialog, onClick } from "./dom.js";
import { focusOn } from "./focus.js";
import { patch } from "./patch.js";

let start = 0; // the first line of the log that is news

/** @param {number} line */
export function beginNewsAt(line) {
  start = line;
}

export const newsStart = () => start;

/** @param {boolean} asksAnew whether the question has changed, so that the focus goes to its moves */
export function showMoveList(asksAnew) {
  if (!dialog("move-list").open) return;
  const lines = all("#log li").slice(start);
  patch(byId("since"), lines.map((line) => `<li>${line.innerHTML}</li>`).join(""));
  const asked = byId("asking").textContent !== "";
  patch(byId("awaiting"), asked ? "" : (all("#prompt p")[0]?.innerHTML ?? ""));
  if (!asksAnew) return;
  const first = all("#moves button")[0];
  if (first) first.focus();
  else focusOn(byId("news"));
}

onClick("[data-dialog=move-list]", () => showMoveList(true));
