/** Tells a player that the table waits: in the tab's title, by a chime, and by a notification. */

import { here } from "./host.js";
import { notifies } from "./settings.js";
import { playSound } from "./sounds.js";

const IDLE_MS = 12_000; // someone who has clicked since then is paying attention
const title = document.title;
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
    playSound("turn");
    if (!document.hasFocus() && notifies()) sendNotification();
  }
  waiting = asked;
}

function sendNotification() {
  try {
    // It may show on a locked screen, so it says nothing of the position.
    notification = new Notification("Your turn", { body: title, tag: here() }); // optional: Notification
    notification.onclick = () => focus(); // optional: Notification
  } catch {
    // Some phones allow notifications only to installed apps.
  }
}

for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (active = Date.now()));
