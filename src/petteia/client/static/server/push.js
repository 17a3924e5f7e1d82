/** Subscribes this device to Web Push, or says why it cannot be. */

import { all } from "../dom.js";
import { call } from "../requests.js";
import { recall, remember } from "../storage.js";
import { attempt, onSubmit } from "./forms.js";

const BLOCKED = "This browser blocks notifications from this site. Allow them in its settings, and try again.";
const canPush = isSecureContext && "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;
// An iPad calls itself a Mac.
const onApplePhone = /iPhone|iPad|Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1;

/** Show those of the alert settings' parts that fit this browser. */
export function fitAlertSettings() {
  const fitting = canPush ? "ready" : !isSecureContext ? "insecure" : onApplePhone ? "iphone" : "none";
  for (const part of all("[data-push]")) part.hidden = part.dataset.push !== fitting;
  if (canPush && all("[data-pushed='1']").length) renew().catch(() => null);
}

/** @param {boolean} renewal */
async function subscribe(renewal) {
  await navigator.serviceWorker.register("/push-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready; // optional: pushManager
  const { key } = await (await call("/api/me/push", { method: "GET" })).json();
  // One under another key, or one that its service has dropped, cannot be used again.
  const old = await pushManager.getSubscription(); // optional: PushManager
  if (old) await old.unsubscribe(); // optional: PushSubscription
  // optional: PushManager
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const body = { ...subscription.toJSON(), renewal }; // optional: PushSubscription
  await call("/api/me/push", { body });
  remember("push", body.endpoint);
}

/** The server must not count on a subscription that the browser has replaced or ended. */
async function renew() {
  // optional: Notification
  if (Notification.permission !== "granted") return call("/api/me/push", { method: "DELETE" });
  const registration = await navigator.serviceWorker.getRegistration("/");
  const manager = registration?.pushManager; // optional: pushManager
  const subscription = await manager?.getSubscription(); // optional: PushManager
  const endpoint = subscription?.endpoint; // optional: PushSubscription
  return endpoint === recall("push", "") ? null : subscribe(true);
}

onSubmit("[data-push]", (form) =>
  attempt(form, async () => {
    // optional: Notification
    if ((await Notification.requestPermission()) !== "granted") throw new Error(BLOCKED);
    await subscribe(false);
    location.reload();
  }),
);
