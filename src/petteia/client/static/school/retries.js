/** Learning from mistakes: each of a seat's costly decisions is tried again until a good plan is found. */

import { notify } from "../dialogs.js";
import { all, byId, onClick } from "../dom.js";
import { turnToTab } from "../render.js";
import { reasonOf } from "../requests.js";

export class Retries {
  /** @type {number[]} */
  #moves = [];
  #current = 0;

  /** @param {import("./explorer.js").Explorer} explorer */
  constructor(explorer) {
    this.explorer = explorer;
    onClick("[data-explore=again]", () => this.#try(this.#current));
    onClick("[data-explore=next]", () => this.#try(this.#current + 1));
    onClick("[data-explore=stop]", () => this.#stop());
  }

  /** @param {number} seat */
  start(seat) {
    const mistakes = all(`[data-mistake][data-seat="${seat}"]`);
    this.#moves = mistakes.map(({ dataset }) => Number(dataset.mistake)).sort((a, b) => a - b);
    if (!this.#moves.length) return notify("This player made no costly mistake.", { good: true });
    this.explorer.place.eyes = seat;
    this.#try(0);
  }

  /** @param {import("./explorer.js").Shown} shown */
  async onShown({ whole }) {
    const place = this.explorer.place;
    byId("verdict").textContent = whole ? "Thinking…" : "Find a better plan than the one that was played.";
    if (!whole) return;
    try {
      const { html } = await (await this.explorer.ask("verdict")).json();
      if (place === this.explorer.place) byId("verdict").innerHTML = html;
    } catch (error) {
      byId("verdict").textContent = reasonOf(error);
    }
  }

  /** @param {number} number */
  #try(number) {
    if (number === this.#moves.length) return this.#stop();
    this.#current = number;
    byId("task").textContent = `Mistake ${number + 1} of ${this.#moves.length}`;
    this.#showExercise(true);
    this.explorer.go({ at: this.#moves[number], line: [], solving: true }, { playing: true });
  }

  async #stop() {
    this.#showExercise(false);
    await this.explorer.go({ line: [], solving: false });
    turnToTab("analysis");
  }

  /** @param {boolean} shown */
  #showExercise(shown) {
    byId("hints").hidden = !shown;
    byId("analysis").hidden = byId("transport").hidden = shown;
  }
}
