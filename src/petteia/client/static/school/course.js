/** A game's list of lessons: it marks those that are done, and the one to take next. */

import { all } from "../dom.js";
import { finished, offerFirstGame, stepReached } from "./progress.js";

addEventListener("pageshow", () => {
  const { game = "" } = all(".course")[0].dataset;
  const done = finished(game);
  const links = all("[data-lesson-name]");
  const next = links.find((link) => !done.includes(link.dataset.lessonName ?? ""));
  for (const link of links) {
    link.classList.toggle("next", link === next);
    if (link.classList.toggle("done", done.includes(link.dataset.lessonName ?? ""))) {
      all(".length", link)[0].textContent = "✓ Done";
    }
    const step = stepReached(game, link.dataset.lessonName ?? "");
    if (step) all(".length", link)[0].textContent = `At step ${step + 1}`;
  }
  all("[data-first-game]")[0].classList.toggle("go", !next);
});

offerFirstGame((reason) => (all(".error")[0].textContent = reason));
