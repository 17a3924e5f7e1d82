/** A board with no table behind it: it shows a position, and adds what is clicked to a line. */

import { reveal } from "../camera.js";
import { notify } from "../dialogs.js";
import { expandAll } from "../diff.js";
import { all, dialog, onClick, onPhone } from "../dom.js";
import { attend, show } from "../render.js";
import { call, reasonOf } from "../requests.js";
import { recall } from "../storage.js";
import { dropTaps, releaseTaps, setBusy } from "../taps.js";
import { hideTip } from "../tips.js";

/**
 * @typedef {[seat: number, move: string]} Turn
 * @typedef {object} Place
 * @property {number} at how many of the game's own moves are made
 * @property {Turn[]} line the moves after those
 * @property {number | null} eyes the seat whose knowledge is shown
 * @property {string} draft
 * @property {boolean} solving whether the line is a try at one decision
 * @typedef {{asked: number | null, whole: boolean, secrets?: string}} Shown
 */

/** @param {number} seconds */
export const pause = (seconds) => new Promise((resume) => setTimeout(resume, 1000 * seconds));

export class Explorer {
  /** @type {Place} */
  place = { at: 0, line: [], eyes: null, draft: "", solving: false };
  /** @type {number | null} */
  #asked = null;
  #latest = 0; // a newer request makes older ones give up

  /**
   * @param {string} path under which its routes lie
   * @param {(shown: Shown) => void} onShown
   */
  constructor(path, onShown) {
    this.path = path;
    this.onShown = onShown;
    onClick("[data-draft]", ({ dataset }) => this.go({ draft: dataset.draft }, { playing: true }));
    onClick("[data-move]", ({ dataset }) => {
      const run = [dataset.move, ...JSON.parse(dataset.then ?? "[]")];
      this.play(run.map((move) => [this.#asked ?? 0, move]));
    });
  }

  /** @param {Turn[]} turns */
  play(turns) {
    return this.go({ line: [...this.place.line, ...turns] }, { playing: true, slowly: true });
  }

  /**
   * @param {string} route
   * @param {Place} place
   */
  ask(route, place = this.place) {
    return call(`${this.path}/${route}`, { body: place });
  }

  /**
   * @param {Partial<Place>} change
   * @param {{playing?: boolean, slowly?: boolean}} options `playing` brings up what can be clicked
   * @returns {Promise<boolean>} whether it was shown
   */
  async go(change, { playing = false, slowly = false } = {}) {
    const [mine, before] = [++this.#latest, this.place];
    this.place = { ...before, draft: "", ...change };
    setBusy(true);
    hideTip();
    try {
      const shown = await (await this.ask("moment")).json();
      expandAll(shown.frames);
      for (const frame of shown.frames) {
        if (mine !== this.#latest) return false;
        const stirred = show(frame);
        if (onPhone() && stirred.length) reveal(stirred);
        if (slowly && frame !== shown.frames.at(-1)) await pause(recall("pace", 0.7));
      }
      this.#asked = shown.asked;
      if (playing) attend(shown.frames.at(-1).attend);
      if (shown.asked === null) dialog("move-list").close();
      else if (dialog("move-list").open) all("#moves button")[0]?.focus();
      this.onShown(shown);
    } catch (error) {
      if (mine !== this.#latest) return false;
      this.place = before;
      notify(reasonOf(error));
      setBusy(false);
      dropTaps();
      return false;
    }
    setBusy(false);
    if (playing) releaseTaps("line" in change);
    else dropTaps();
    return true;
  }
}
