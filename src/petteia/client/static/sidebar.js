/** Chat, presence and clocks, in the waiting room and at the table. */

import { all, byId, isShown } from "./dom.js";
import { patchRegions } from "./patch.js";
import { own, post } from "./seats.js";

/**
 * @typedef {object} Sidebar
 * @property {Record<string, string[]>} regions
 * @property {({here: boolean, clock: [number, number | null] | null} | null)[]} seats
 * @property {number} watching
 * @property {number} now the server's uptime, in seconds, on which clocks run
 */

const said = byId("said");
const form = /** @type {HTMLFormElement} */ (byId("say"));
/** @type {Sidebar | null} */
let latest = null;
let receivedAt = 0; // by `performance.now`, which setting this device's clock does not move
/** @type {number | null} */
let stoppedAt = null;
let unread = false;

/** @param {Sidebar} sidebar */
export function showSidebar(sidebar) {
  const last = said.lastElementChild?.id;
  patchRegions(sidebar.regions);
  if (said.lastElementChild?.id !== last) {
    unread ||= latest !== null;
    scrollChat();
  }
  form.hidden = !own.held.some((seat) => seat !== false);
  [latest, receivedAt, stoppedAt] = [sidebar, performance.now(), null];
  showPresence();
}

/** The clocks stand still without a server, and may be doing so now. */
export function stopClocks() {
  stoppedAt ??= performance.now();
}

const scrollChat = () => said.parentElement?.scrollTo(0, said.scrollHeight);

/** @param {number} seconds */
function clockFace(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  if (hours >= 24) return `${Math.floor(hours / 24)} d ${hours % 24} h`;
  return hours ? `${hours} h ${minutes} min` : `${minutes}:${String(whole % 60).padStart(2, "0")}`;
}

/** These are attributes on what the server draws, so each new picture needs them again. */
export function showPresence() {
  const notes = all("#seats .seat > header > small, .chairs header > small");
  const now = (latest?.now ?? 0) + ((stoppedAt ?? performance.now()) - receivedAt) / 1000;
  latest?.seats.forEach((seat, number) => {
    const note = notes[number];
    if (!seat || !note) return;
    if (!own.held.includes(number)) note.dataset.presence = seat.here ? "here" : "away";
    if (!seat.clock) return void delete note.dataset.clock;
    const [left, since] = seat.clock;
    const seconds = since === null ? left : left - Math.max(0, now - since);
    note.dataset.clock = clockFace(seconds);
    note.classList.toggle("short", since !== null && seconds < 30);
  });
  const watching = latest?.watching ? `, ${latest.watching} watching` : "";
  all("input", form)[0].setAttribute("placeholder", `Say something${watching}`);
  unread &&= !isShown(said);
  all("[data-tab=chat]")[0]?.toggleAttribute("data-wanted", unread);
}

setInterval(showPresence, 1000);
new ResizeObserver(scrollChat).observe(byId("chat"));

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const field = /** @type {HTMLInputElement} */ (all("input", form)[0]);
  const [text, to] = [field.value, new FormData(form).get("to")];
  field.value = "";
  if (!(await post("chat", { text, to: to ? Number(to) : null }))) field.value ||= text;
});
