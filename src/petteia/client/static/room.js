/** The waiting room. */

import { pageUrl } from "./host.js";
import { showSidebar } from "./sidebar.js";
import { showLoss } from "./dead-link.js";
import { notify } from "./dialogs.js";
import { all, byId } from "./dom.js";
import { TableSocket } from "./socket.js";
import { drawLink, newCode } from "./links.js";
import { forgetTable, recall, remember } from "./storage.js";
import { reasonOf } from "./requests.js";
import { actions, api, greeting, hold, id, join, own, post } from "./seats.js";

let shownRound = "";

/**
 * The same link each time, so that what friends were sent is what the host still sees.
 * @param {string} round changes when the host's invitations are withdrawn
 */
async function showInvitation(round) {
  shownRound = round;
  const kept = recall(`invitation-round.${id}`, "0") === round && recall(`invitation.${id}`, "");
  const code = kept || (await newCode("invitations"));
  if (!code) return;
  remember(`invitation.${id}`, code);
  remember(`invitation-round.${id}`, round);
  await drawLink(byId("invitation"), code);
  byId("inviting").hidden = false;
}

new TableSocket(`${api}/socket`, {
  greeting: () => greeting,
  onMessage(message) {
    if (message.started) return location.reload();
    if (message.held) {
      hold(message.held);
      own.seat = message.held.find((/** @type {unknown} */ seat) => typeof seat === "number") ?? null;
      return notify("");
    }
    if (!message.sidebar) return; // the game's first picture, while the page reloads
    showSidebar(message.sidebar);
    const round = all("[data-invitation-round]")[0]?.dataset.invitationRound;
    if (round && round !== shownRound) showInvitation(round).catch((error) => notify(reasonOf(error)));
  },
  onLost: showLoss,
});

actions.start = () => post("start");
actions["sit-beside"] = (seat) => join({ seat });
actions.move = (seat) => post(`seats/${own.seat}`, { move_to: seat });
actions.vacate = async (seat) => {
  const alone = own.held.includes(seat) && own.held.filter((each) => each !== false).length === 1;
  if ((await post(`seats/${seat}`, { kind: "open" }, seat)) && alone) {
    forgetTable(id);
    location.assign(pageUrl("/"));
  }
};

byId("room").addEventListener("change", async (event) => {
  const field = /** @type {HTMLInputElement} */ (event.target);
  if (field.id === "lots") return post("room", { draw_lots: field.checked });
  if (field.id === "seat-count") return (await post("room", { seats: Number(field.value) })) ?? restore(field);
  const chair = /** @type {HTMLElement} */ (field.closest("li"));
  const [seat, name = ""] = [Number(chair.dataset.seat), field.dataset.field];
  const choices = all("[data-field=choices]", chair).map((each) => /** @type {HTMLSelectElement} */ (each).value);
  const value = name === "choices" ? choices : name === "colour" ? Number(field.value) : field.value;
  if (!(await post(`seats/${seat}`, { [name]: value }, seat))) restore(field);
  else if (name === "name" && seat === own.seat) remember("name", field.value);
});

/** @param {HTMLInputElement | HTMLSelectElement} field back to what the server drew */
function restore(field) {
  if (field instanceof HTMLInputElement) field.value = field.defaultValue;
  else
    field.selectedIndex = Math.max(
      0,
      [...field.options].findIndex((option) => option.defaultSelected),
    );
}
