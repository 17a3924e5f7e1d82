/** This browser's settings, on their own page and in a table's menu. */

import { byId, input, showScriptedControls } from "./dom.js";
import { allowSound, chimeIsOn, playSound, soundsAreOn } from "./sounds.js";
import { recall, remember } from "./storage.js";

const NOT_HERE = "This browser has no notifications for web pages.";
const NOT_SECURE = "Browsers allow this only over HTTPS or on localhost.";
const canNotify = isSecureContext && "Notification" in window;

// optional: Notification
export const notifies = () => canNotify && Notification.permission === "granted" && recall("notifying", false);

function showSettings() {
  input("pace").value = String(recall("pace", 0.7));
  input("glide").checked = recall("glide", true);
  input("coaching").checked = recall("coaching", false);
  input("sounds").checked = soundsAreOn();
  input("chime").checked = chimeIsOn();
  input("notifying").checked = notifies();
}

/** @type {(id: string, handler: (field: HTMLInputElement) => unknown) => void} */
const onChange = (id, handler) => input(id).addEventListener("change", () => handler(input(id)));

onChange("pace", ({ value }) => remember("pace", Number(value)));
onChange("coaching", ({ checked }) => remember("coaching", checked));
onChange("glide", ({ checked }) => remember("glide", checked));

for (const id of ["sounds", "chime"]) {
  onChange(id, () => {
    remember("sounds", input("sounds").checked);
    remember("chime", input("chime").checked);
    allowSound();
    playSound(id === "chime" ? "turn" : "move");
  });
}

onChange("notifying", async (box) => {
  // optional: Notification
  if (box.checked && (await Notification.requestPermission()) !== "granted") {
    box.checked = false;
    byId("notifying-note").textContent = "This browser blocks notifications from this site.";
  }
  remember("notifying", box.checked);
});

input("notifying").disabled = !canNotify;
if (!canNotify) byId("notifying-note").textContent = isSecureContext ? NOT_HERE : NOT_SECURE;
showSettings();
showScriptedControls();
for (const type of ["storage", "pageshow"]) addEventListener(type, showSettings);
