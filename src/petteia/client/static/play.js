/** A table in play: it shows what the server draws, and posts what is clicked. */

import { pageUrl, request } from "./host.js";
import "./table-actions.js";
import "./links.js";
import { alertIf, showState } from "./alerts.js";
import { reveal } from "./camera.js";
import { showPresence, showSidebar, stopClocks } from "./sidebar.js";
import { showLoss } from "./dead-link.js";
import { closeDialogs, notify, openDialog } from "./dialogs.js";
import { all, byId, dialog, hit, onClick, onPhone } from "./dom.js";
import { keepDraft, lastDraft, openDraft, undoDraft, writeDraft } from "./drafts.js";
import { focusOn } from "./focus.js";
import { beginNewsAt, newsStart, showMoveList } from "./move-list.js";
import { connectPlanning, openPlan, planMoves, showPlan } from "./planning.js";
import { TableSocket } from "./socket.js";
import { playSound } from "./sounds.js";
import { recall, tokensOf } from "./storage.js";
import { call, enterOnce, reasonOf, Refusal } from "./requests.js";
import { actions, api, greeting, hold, id, own, post, token, tokens, watching } from "./seats.js";
import { logLength, markFresh, show } from "./render.js";
import { dropTaps, releaseTaps, setBusy } from "./taps.js";
import { hideTip } from "./tips.js";

/**
 * @typedef {import("./render.js").Picture & {seat: number | null, prompt: string | null,
 *   made: number, draft: string, asked: boolean, attend: string, read: number, earlier: boolean,
 *   plan?: import("./planning.js").Click[]}} Update
 */

const MISSED = 6; // new lines of the log that are worth replaying to someone who has come back
const PLANNED = -1; // in place of a seat, for the private board's drafts
/** @type {string | null} */
let prompt = null;
/** @type {string | null} the prompt whose answer is on its way */
let answering = null;
let attending = "";
/** @type {string | null} the draft that has been sent and not yet drawn */
let drafting = null;
let lost = false;
let returning = true;

/** While an answer or a draft is on its way, what is drawn is out of date. */
const showBusy = () => setBusy(lost || drafting !== null || (answering !== null && answering === prompt));

const socket = new TableSocket(`${api}/socket`, {
  greeting: () => ({ ...greeting, pace: recall("pace", 0.7), draft: lastDraft(), plan: openPlan() }),
  onMessage(message) {
    if (message.held) hold(message.held);
    else if (message.sidebar) showSidebar(message.sidebar);
    else if ("notice" in message) notify(message.notice, { good: message.good });
    else update(message);
  },
  onLost(reason, final, revoked) {
    lost = true;
    showBusy();
    showState("Not connected");
    showLoss(reason, final, revoked);
    stopClocks();
    if (final) byId("prompt").replaceChildren();
  },
});

connectPlanning((message, redraws) => {
  if (lost) return notify("Not connected, so that was not done.");
  if (redraws) answering = prompt;
  showBusy();
  socket.send(message);
});

const lastRound = () => all("#status .last-round")[0]?.textContent?.toLowerCase();
const isOver = () => all("[data-result]").length > 0;

/** @param {Update} message */
function update(message) {
  const asksAnew = message.prompt !== prompt;
  const drafted = message.draft === drafting;
  const fresh = message.prompt !== null && (asksAnew || drafted);
  const sameSeat = message.seat === own.seat && !lost;
  if (lost) notify("Connected again.", { good: true });
  if (lost || (asksAnew && (message.plan || openPlan()))) answering = null;
  if (lost || asksAnew || drafted) drafting = null;
  lost = false;
  ({ seat: own.seat, prompt } = message);
  const wasOver = returning || isOver();
  const wasLast = returning || lastRound();
  const planned = openPlan() !== undefined;
  const attends = fresh || message.attend !== attending;
  const stirred = show(message, attends ? message.attend : undefined);
  showPlan(message);
  if (lastRound() && !wasLast && !message.plan) notify(`This is the ${lastRound()}.`, { good: true, seconds: 5 });
  if (isOver() && !wasOver) {
    notify("");
    playSound("end");
  }
  showPresence();
  if (!attends && prompt === null && onPhone() && stirred.length) reveal(stirred);
  attending = message.attend;
  markFresh(message.read);
  if (returning) byId("recap").hidden = own.seat === null || logLength() - message.read < MISSED;
  returning = false;
  byId("earlier").hidden = !message.earlier;
  if (!sameSeat || (message.log && message.log.keep < newsStart())) beginNewsAt(message.read);
  showMoveList(asksAnew);
  if ("sheet" in message.regions || "prompt" in message.regions) turnToRoom();
  alertIf(message.asked);
  if (own.seat !== null && prompt !== null && drafting === null) {
    const draft = openDraft(message.plan ? PLANNED : own.seat, { ...message, prompt });
    if (draft !== message.draft) sendDraft(draft);
  }
  showBusy();
  document.dispatchEvent(new CustomEvent("drawn", { detail: { draft: message.draft ?? "" } }));
  // While a move can be undone freely, nobody has followed it and it has revealed nothing.
  const foreseen = !asksAnew || (prompt !== null && all("[data-do=undo]").length > 0);
  // A tap on the private board must never land on the real one.
  if (planned ? message.plan : sameSeat && foreseen && !message.plan) releaseTaps(asksAnew);
  else dropTaps();
}

/** A cover, or a question to the whole room, is no move, so it is not in the list of moves. */
function turnToRoom() {
  const control = all(".cover [data-uncover], .room input")[0];
  if (!control) return;
  dialog("move-list").close();
  if (document.activeElement?.matches("body, #bar, #prompt, [data-dialog=move-list]")) focusOn(control);
}

onClick("[data-move]", async (element) => {
  const { move = "", then = "[]" } = element.dataset;
  hideTip();
  if (openPlan()) return planMoves([move, ...JSON.parse(then)]);
  answering = prompt;
  showBusy();
  byId("recap").hidden = true;
  keepDraft();
  beginNewsAt(logLength()); // what the move sets off is news too
  playSound("move");
  try {
    await call(`${api}/moves`, { token: token(own.seat), body: { prompt, move, then: JSON.parse(then) } });
  } catch (error) {
    answering = null;
    dropTaps();
    // A stale prompt needs no words: the page is about to show what is asked now.
    const refusal = error instanceof Refusal ? error : null;
    if (refusal?.status !== 409) notify(reasonOf(error), { rule: refusal?.rule });
  }
  showBusy();
});

/** @param {string} text */
function sendDraft(text) {
  drafting = text;
  playSound("draft");
  showBusy();
  hideTip();
  socket.send({ draft: [prompt, text] });
}

onClick("[data-draft]", ({ dataset }) => prompt !== null && sendDraft(writeDraft(dataset.draft ?? "")));

onClick("[data-uncover]", ({ dataset }) => {
  closeDialogs();
  socket.send({ uncover: Number(dataset.uncover) });
});

/** @param {boolean} sameDeal */
function rematch(sameDeal) {
  const request = { token: token(own.seat), body: { same_deal: sameDeal } };
  enterOnce(() => call(`${api}/rematch`, request)).catch((error) => notify(reasonOf(error)));
}

actions["undo-draft"] = () => sendDraft(undoDraft());
actions.undo = async (by, { dataset: { takesBack } }) => {
  answering = prompt;
  showBusy();
  playSound("undo");
  if (await post("undo", {}, by)) return notify(`Taken back: ${takesBack}`, { good: true });
  answering = null;
  showBusy();
};
actions.restart = (by) => post("undo", { whole_turn: true }, by).then(closeDialogs);
for (const name of ["rewind", "ask-rewind"]) {
  actions[name] = (_, { dataset }) => {
    all("strong", dialog(name))[0].textContent = dataset.takesBack ?? "";
    openDialog(name);
  };
}
actions["rewind-now"] = () => post("rewind");
actions.skip = () => socket.send({ skip: true });
/** @param {boolean} hold a refusal needs no words: the window has just closed */
const holdWindow = (hold) => call(`${api}/wait`, { token: token(own.seat), body: { hold } }).catch(() => null);

actions.hold = () => holdWindow(true);
actions.release = () => holdWindow(false);
actions["answer-room"] = () => {
  const wanting = all("[name=wanting]:checked").map((box) => Number(box.getAttribute("value")));
  socket.send({ room: [all("[data-room]")[0].dataset.room, wanting] });
};
actions.hide = () => socket.send({ hide: true });
actions.always = (_, { dataset }) => post("orders", { orders: { [dataset.routine ?? ""]: "always" } });
actions.earlier = () => socket.send({ whole_log: true });
actions.rematch = () => rematch(false);
actions["same-deal"] = () => rematch(true);
actions.follow = async (_, { dataset: { table = "", host } }) => {
  const deleted = (await request(`/api/tables/${table}`).catch(() => null))?.status === 404;
  if (deleted && host !== undefined) return rematch(false);
  const carried = own.held.some((seat) => seat !== false) && !tokensOf(table).length;
  const view = watching ? `/${watching}` : carried ? `#${tokens.join(",")}` : "";
  location.assign(pageUrl(`/tables/${table}${view}`));
};
actions.narrate = async () => {
  try {
    const response = await call(`/tables/${id}/text`, {
      method: "GET",
      token: own.seat === null ? undefined : token(own.seat),
    });
    byId("narration").innerHTML = await response.text();
    openDialog("as-text");
  } catch (error) {
    notify(reasonOf(error));
  }
};
actions.recap = () => {
  closeDialogs();
  byId("recap").hidden = true;
  socket.send({ recap: true });
};

document.addEventListener("keydown", (event) => {
  // A keyboard with no Latin letters has the shortcut where Z lies on others.
  const isZ = /^[ -~]$/.test(event.key) ? event.key.toLowerCase() === "z" : event.code === "KeyZ";
  const held = (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey;
  if (isZ && held && !hit(event, "input:not([type=checkbox])")) {
    event.preventDefault();
    all("[data-key=undo]")[0]?.click();
  }
});

document.addEventListener("change", (event) => {
  const field = /** @type {HTMLInputElement} */ (event.target);
  if (field.dataset.order) post("orders", { orders: { [field.dataset.order]: field.value } });
  if (field.id === "pace") socket.send({ pace: Number(field.value) });
});
addEventListener("storage", ({ key }) => key === "petteia.pace" && socket.send({ pace: recall("pace", 0.7) }));
