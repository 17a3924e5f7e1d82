/** A few quiet sounds, made of sine tones that die away. */

import { recall } from "./storage.js";

/** @typedef {[hertz: number, start: number, decay: number, gain: number]} Tone in seconds */

/** @type {(hertz: number[], apart: number, decay: number, gain: number) => Tone[]} */
const notes = (hertz, apart, decay, gain) => hertz.map((each, number) => [each, number * apart, decay, gain]);

const IDLE_MS = 10_000;
const SOUNDS = {
  draft: notes([1250], 0, 0.008, 0.04),
  move: notes([210, 570], 0, 0.02, 0.08), // a wooden piece, put down
  undo: notes([520, 390], 0.06, 0.025, 0.05),
  refusal: notes([165, 147], 0.1, 0.04, 0.1),
  turn: notes([659, 880], 0.14, 0.12, 0.15),
  end: notes([392, 494, 587, 784], 0.13, 0.25, 0.07),
};

/** @type {AudioContext | undefined} */
let prepared;
/** @type {AudioContext | undefined} the same, once a click has allowed it to sound */
let audio;
let resting = 0;

/** @param {AudioContext} out which drains a battery while it runs, even in silence */
function wake(out) {
  out.resume().catch(() => null);
  clearTimeout(resting);
  resting = setTimeout(() => out.suspend(), IDLE_MS);
}

export const chimeIsOn = () => recall("chime", true);
/** Someone who has only turned the chime off wants no sound at all. */
export const soundsAreOn = () => recall("sounds", chimeIsOn());

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  const out = audio;
  if (!out || !(name === "turn" ? chimeIsOn() : soundsAreOn())) return;
  wake(out);
  for (const [frequency, after, decay, gain] of SOUNDS[name]) {
    const start = out.currentTime + after;
    const [tone, volume] = [new OscillatorNode(out, { frequency }), new GainNode(out, { gain })];
    volume.gain.setTargetAtTime(0, start, decay);
    tone.connect(volume).connect(out.destination);
    tone.start(start);
    tone.stop(start + 7 * decay);
  }
}

/** Making the context can take 50 ms, which are best spent while the finger is still down. */
function prepareSound() {
  if (prepared || !(chimeIsOn() || soundsAreOn())) return;
  prepared = new AudioContext();
  prepared.suspend();
}

/** Safari allows sound only to a context that first ran during a click. */
export function allowSound() {
  prepareSound();
  if (!audio && prepared) wake((audio = prepared));
}

addEventListener("pointerdown", prepareSound, true);
addEventListener("click", allowSound, true);
