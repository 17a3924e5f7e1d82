/** One puzzle: the solver plays a plan, and it is judged. */

import { all, byId, onClick } from "../dom.js";
import { reasonOf } from "../requests.js";
import { recall } from "../storage.js";
import { Explorer } from "./explorer.js";
import { addressOf, nextPuzzle, rate, standing } from "./puzzle-rating.js";

const { game, puzzle = "" } = document.body.dataset;
const explorer = new Explorer(`/puzzles/${game}/${puzzle}`, ({ whole }) => {
  byId("verdict").replaceChildren();
  if (whole) judge(explorer.place);
});

function showRating(change = 0) {
  const by = change ? ` (${change > 0 ? "+" : "−"}${Math.abs(change)})` : "";
  byId("rating").textContent = `You: ${standing().rating}${by}.`;
}

/** @param {import("./explorer.js").Place} answer with no line, it gives up */
async function judge(answer) {
  const place = explorer.place;
  byId("verdict").textContent = "Thinking…";
  try {
    const { good, html } = await (await explorer.ask("verdict", answer)).json();
    showRating(rate(puzzle, good));
    if (place === explorer.place) byId("verdict").innerHTML = html;
    all("[data-explore=next]")[0].classList.toggle("go", good || !answer.line.length);
  } catch (error) {
    byId("verdict").textContent = reasonOf(error);
  }
}

const start = () => explorer.go({ line: [] }, { playing: true });

onClick("[data-explore=again]", start);
onClick("[data-explore=solution]", () => judge({ ...explorer.place, line: [] }));
onClick("[data-explore=next]", () => location.assign(addressOf(nextPuzzle(recall("puzzle-theme", ""), puzzle))));
showRating();
start();
