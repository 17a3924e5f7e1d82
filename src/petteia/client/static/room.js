/** The waiting room. */

import { showSidebar } from "./sidebar.js";
import { notify } from "./dialogs.js";
import { all, byId } from "./dom.js";
import { TableSocket } from "./socket.js";
import { drawLink, newCode } from "./links.js";
import { forgetTable, recall, remember } from "./storage.js";
import { reasonOf } from "./requests.js";
import { actions, api, hold, id, join, own, post, tokens } from "./seats.js";

let inviting = false;

/** The same link each time, so that what friends were sent is what the host still sees. */
async function showInvitation() {
  inviting = true;
  const code = recall(`invitation.${id}`, "") || (await newCode("invitations"));
  if (!code) return;
  remember(`invitation.${id}`, code);
  await drawLink(byId("invitation"), code);
  byId("inviting").hidden = false;
}

new TableSocket(`${api}/socket`, {
  greeting: () => ({ tokens }),
  onMessage(message) {
    if (message.started) return location.reload();
    if (message.held) {
      hold(message.held);
      own.seat = message.held.find((/** @type {unknown} */ seat) => typeof seat === "number") ?? null;
      return notify("");
    }
    if (!message.sidebar) return; // the game's first picture, while the page reloads
    showSidebar(message.sidebar);
    const hosting = all("[data-do=start]").length > 0;
    if (hosting && !inviting) showInvitation().catch((error) => notify(reasonOf(error)));
  },
  onLost: (reason) => notify(reason || "Lost the server. Trying again…", { lasting: true }),
});

actions.start = () => post("start");
actions["sit-beside"] = (seat) => join({ seat });
actions.move = (seat) => post(`seats/${own.seat}`, { move_to: seat });
actions.vacate = async (seat) => {
  const alone = own.held.includes(seat) && own.held.filter((each) => each !== false).length === 1;
  if ((await post(`seats/${seat}`, { kind: "open" }, seat)) && alone) {
    forgetTable(id);
    location.assign("/");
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
  else field.selectedIndex = Math.max(0, [...field.options].findIndex((option) => option.defaultSelected));
}
