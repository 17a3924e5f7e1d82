/** Tells a player that the table waits: in the tab's title, by a chime, and by a notification. */

import { byId, input } from "./dom.js";
import { recall, remember } from "./storage.js";

const IDLE_MS = 12_000; // someone who has clicked since then is paying attention
const NOT_HERE = "This browser has no notifications for web pages.";
const NOT_SECURE = "Browsers allow this only over HTTPS or on localhost.";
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
  if (!asked) notification?.close(); // optional: Notification
  if (asked && !waiting && (document.hidden || Date.now() - active > IDLE_MS)) {
    if (recall("chime", true)) chime();
    if (!document.hasFocus() && input("notifying").checked) sendNotification();
  }
  waiting = asked;
}

function chime() {
  const out = audio;
  if (!out) return;
  out.resume().catch(() => null);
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
    notification = new Notification("Your turn", { body: title, tag: location.pathname }); // optional: Notification
    notification.onclick = () => focus(); // optional: Notification
  } catch {
    // Some phones allow notifications only to installed apps.
  }
}

for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (active = Date.now()));

// Safari allows sound only to a context that first ran during a click.
addEventListener("click", () => {
  if (audio || !input("chime").checked) return;
  const out = (audio = new AudioContext());
  out.resume().then(
    () => out.suspend(),
    () => null,
  );
});

input("chime").checked = recall("chime", true);
input("chime").addEventListener("change", () => {
  remember("chime", input("chime").checked);
  if (input("chime").checked) chime();
});

input("notifying").disabled = !canNotify;
// optional: Notification
input("notifying").checked = canNotify && Notification.permission === "granted" && recall("notifying", false);
if (!canNotify) byId("notifying-note").textContent = isSecureContext ? NOT_HERE : NOT_SECURE;
input("notifying").addEventListener("change", async () => {
  const box = input("notifying");
  // optional: Notification
  if (box.checked && (await Notification.requestPermission()) !== "granted") {
    box.checked = false;
    byId("notifying-note").textContent = "This browser blocks notifications from this site.";
  }
  remember("notifying", box.checked);
});
