/** Tells a player that the table waits: in the tab's title, by a chime, and by a notification. */

import { byId, input } from "./dom.js";
import { recall, remember } from "./storage.js";

const IDLE_MS = 12_000; // someone who has clicked since then is paying attention
const title = document.title;
const canNotify = isSecureContext && "Notification" in window;
/** @type {AudioContext | undefined} */
let audio;
/** @type {Notification | undefined} */
let notification;
let active = Date.now();
let waiting = true; // opening the page is no news

/** @param {string} state such as "Your turn", or nothing */
export function showState(state) {
  document.title = state ? `${state} · ${title}` : title;
}

/** @param {boolean} asked */
export function alertIf(asked) {
  showState(asked ? "Your turn" : "");
  if (!asked) notification?.close();
  if (asked && !waiting && (document.hidden || Date.now() - active > IDLE_MS)) {
    if (recall("chime", true)) chime();
    if (!document.hasFocus() && input("notifying").checked) sendNotification();
  }
  waiting = asked;
}

function chime() {
  if (!navigator.userActivation.hasBeenActive) return; // browsers allow no sound before a click
  const out = (audio ??= new AudioContext());
  [659, 880].forEach((frequency, number) => {
    const start = out.currentTime + 0.14 * number;
    const [tone, volume] = [new OscillatorNode(out, { frequency }), new GainNode(out, { gain: 0.15 })];
    volume.gain.setTargetAtTime(0, start, 0.12);
    tone.connect(volume).connect(out.destination);
    tone.start(start);
    tone.stop(start + 0.8);
  });
}

function sendNotification() {
  try {
    // It may show on a locked screen, so it says nothing of the position.
    notification = new Notification("Your turn", { body: title, tag: location.pathname });
    notification.onclick = () => focus();
  } catch {
    // Some phones allow notifications only to installed apps.
  }
}

for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (active = Date.now()));

input("chime").checked = recall("chime", true);
input("chime").addEventListener("change", () => {
  remember("chime", input("chime").checked);
  if (input("chime").checked) chime();
});

input("notifying").disabled = !canNotify;
input("notifying").checked = canNotify && Notification.permission === "granted" && recall("notifying", false);
if (!canNotify) byId("notifying-note").textContent = "Browsers allow this only over HTTPS or on localhost.";
input("notifying").addEventListener("change", async () => {
  const box = input("notifying");
  if (box.checked && (await Notification.requestPermission()) !== "granted") {
    box.checked = false;
    byId("notifying-note").textContent = "This browser blocks notifications from this site.";
  }
  remember("notifying", box.checked);
});
