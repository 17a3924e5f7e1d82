/** What a player does at a table besides moving: stand-ins, clocks, consent and webhooks. */

import { closeDialogs } from "./dialogs.js";
import { all, byId } from "./dom.js";
import { call, reasonOf } from "./requests.js";
import { actions, api, own, post, token } from "./seats.js";

/** @type {(agree: boolean) => (typeof actions)[string]} */
const consent = (agree) => (seat, button) =>
  post("consent", { request: button.parentElement?.dataset.request, agree }, seat);

actions.agree = consent(true);
actions.decline = consent(false);
/** @type {(agree: boolean) => (typeof actions)[string]} */
const confirmLink = (agree) => (seat, button) =>
  post(`seats/${button.parentElement?.dataset.link}/confirm`, { agree }, seat);

actions["confirm-link"] = confirmLink(true);
actions["refuse-link"] = confirmLink(false);
actions.pause = () => post("clocks", { paused: true });
actions.resume = () => post("clocks", { paused: false });
actions.resign = () => post("resign").then(closeDialogs);
actions.unhook = () => post("webhook", { url: null });
actions.fill = (seat, { dataset }) => post(`seats/${seat}`, { kind: dataset.kind }).then(closeDialogs);
actions["come-back"] = (seat) => post("stand-in", { bot: null }, seat);

byId("people").addEventListener("change", (event) => {
  const { value } = /** @type {HTMLSelectElement} */ (event.target);
  post("stand-in", { bot: value || null }).then(closeDialogs);
});

document.getElementById("hook")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  const complaint = all(".error", form)[0];
  complaint.textContent = "";
  try {
    const body = { url: new FormData(form).get("url") };
    await call(`${api}/webhook`, { token: token(own.seat), body });
    form.reset();
  } catch (error) {
    complaint.textContent = reasonOf(error);
  }
});
