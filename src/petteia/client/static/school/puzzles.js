/** A game's page of puzzles. A link may name one in its fragment. */

import { byId, onClick, showScriptedControls } from "../dom.js";
import { remember } from "../storage.js";
import { addressOf, daily, nextPuzzle, standing } from "./puzzle-rating.js";

if (location.hash.length > 1) location.replace(addressOf(location.hash.slice(1)));

addEventListener("pageshow", () => {
  const { rating, tried } = standing();
  byId("rating").textContent = String(rating);
  byId("solved").textContent = String(Object.values(tried).filter(Boolean).length);
});

onClick("[data-pick]", ({ dataset: { pick = "" } }) => {
  remember("puzzle-theme", pick === "daily" ? null : pick);
  location.assign(addressOf(pick === "daily" ? daily() : nextPuzzle(pick)));
});
showScriptedControls();
