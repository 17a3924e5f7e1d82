/** A table in play: it shows what the server draws, and posts what is clicked. */

import { reveal } from "./camera.js";
import { all, byId, dialog, hit, input, onClick, onPhone } from "./dom.js";
import { Line } from "./line.js";
import { keepTable, recall, remember, tables } from "./memory.js";
import { call, enter, reasonOf, Refusal } from "./requests.js";
import { attend, logLength, markFresh, notify, openDialog, show } from "./stage.js";
import { hideTip } from "./tips.js";

/**
 * @typedef {import("./stage.js").Picture & {
 *   seat: number | null, prompt: string | null, asked: boolean, attend: string}} Update
 */

const id = document.body.dataset.table ?? "";
const api = `/api/tables/${id}`;
const title = document.title;
const fragment = location.hash.slice(1) || Object.keys(tables()[id] ?? {}).join(",");
const invitation = new URLSearchParams(fragment).get("invitation");
const tokens = invitation ? [] : fragment.split(",").filter(Boolean);

/** @type {(number | null)[]} the seat of each token */
let held = [];
/** @type {number | null} */
let seat = null;
/** @type {string | null} */
let prompt = null;
/** @type {string | null} the prompt whose answer is on its way */
let answering = null;
let attending = "";
let drafting = false;
let lost = false;

/** @param {number | null} of */
const token = (of) => tokens[held.indexOf(of)] ?? tokens[0];

/** While an answer is on its way, what is drawn is out of date and takes no clicks. */
function showBusy() {
  const busy = lost || drafting || (answering !== null && answering === prompt);
  document.body.setAttribute("aria-busy", `${busy}`);
  return busy;
}

const line = new Line(`${api}/socket`, {
  greeting: () => ({ tokens, pace: recall("pace", 0.7), draft: recall(`draft.${id}`, null) }),
  onMessage(message) {
    if (!message.held) return update(message);
    held = message.held;
    keepTable(id, tokens, held);
  },
  onLost(reason, final) {
    lost = true;
    showBusy();
    document.title = `Not connected · ${title}`;
    notify(reason || "Lost the server. Trying again…", { lasting: true });
    if (final) byId("prompt").replaceChildren();
  },
});

/** @param {Update} message */
function update(message) {
  const fresh = message.prompt !== null && (message.prompt !== prompt || drafting);
  if (lost) notify("Connected again.", { good: true });
  if (lost) answering = null;
  lost = drafting = false;
  ({ seat, prompt } = message);
  const stirred = show(message);
  if (fresh || message.attend !== attending) attend(message.attend);
  else if (prompt === null && onPhone() && stirred.length) reveal(stirred);
  attending = message.attend;
  if (message.log && seat !== null) markFresh(recall(`read.${id}`, Infinity));
  if (dialog("move-list").open) all("button", byId("moves"))[0]?.focus();
  document.title = message.asked ? `Your turn · ${title}` : title;
  showBusy();
}

/**
 * @param {string} path
 * @param {object} [body]
 * @param {number | null} [by] the seat that acts
 */
async function post(path, body = {}, by = seat) {
  try {
    return await call(`${api}/${path}`, { token: token(by), body });
  } catch (error) {
    // A stale prompt needs no words: the page is about to show what is asked now.
    if (!(error instanceof Refusal && error.status === 409)) notify(reasonOf(error));
    return null;
  }
}

onClick("[data-move]", async (element, event) => {
  // The second half of a double click must not pass on the question that follows.
  if (showBusy() || (event.detail > 1 && element.matches(".pass"))) return;
  answering = prompt;
  showBusy();
  hideTip();
  const read = logLength();
  const { move, then = "[]" } = element.dataset;
  if (await post("moves", { prompt, move, then: JSON.parse(then) })) {
    remember(`read.${id}`, read);
    remember(`draft.${id}`, null);
    markFresh(read);
  } else answering = null;
  showBusy();
});

onClick("[data-draft]", ({ dataset }) => {
  if (showBusy() || prompt === null) return;
  drafting = true;
  showBusy();
  hideTip();
  const draft = [prompt, dataset.draft];
  remember(`draft.${id}`, draft); // so that a reload or a dropped line does not lose it
  line.send({ draft });
});

onClick("[data-uncover]", ({ dataset }) => line.send({ uncover: Number(dataset.uncover) }));

/** @param {boolean} sameDeal */
async function rematch(sameDeal) {
  const response = await post("rematch", { same_deal: sameDeal });
  if (response) await enter(response);
}

/** @type {Record<string, (by: number) => unknown>} */
const actions = {
  undo: (by) => post("undo", {}, by),
  restart(by) {
    dialog("menu").close();
    return post("undo", { whole_turn: true }, by);
  },
  rewind: () => openDialog("rewind"),
  "rewind-now": () => post("rewind"),
  skip: () => line.send({ skip: true }),
  wait: () => post("wait"),
  rematch: () => rematch(false),
  "same-deal": () => rematch(true),
  async invite() {
    const response = await post("invitations");
    if (!response) return;
    input("invitation").value = (await response.json()).invitation;
    byId("loopback").hidden = !["127.0.0.1", "localhost", "[::1]"].includes(location.hostname);
    openDialog("invite");
    input("invitation").select();
  },
};

onClick("[data-do]", ({ dataset }) => actions[dataset.do ?? ""](Number(dataset.seat)));

document.addEventListener("keydown", (event) => {
  if (event.key === "z" && (event.ctrlKey || event.metaKey) && !hit(event, "input")) {
    all("[data-key=undo]")[0]?.click();
  }
});

input("pace").value = String(recall("pace", 0.7));
input("glide").checked = recall("glide", true);

document.addEventListener("change", (event) => {
  const field = /** @type {HTMLInputElement} */ (event.target);
  if (field.dataset.order) post("orders", { orders: { [field.dataset.order]: field.value } });
  if (field.id === "glide") remember("glide", field.checked);
  if (field.id === "pace") {
    remember("pace", Number(field.value));
    line.send({ pace: Number(field.value) });
  }
});

if (invitation) {
  const form = all("form.body", dialog("join"))[0];
  const name = /** @type {HTMLInputElement} */ (form.querySelector("input"));
  name.value = recall("name", "");
  openDialog("join");
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    try {
      const response = await call(`${api}/seats`, { body: { invitation, name: name.value } });
      remember("name", name.value);
      location.replace(`#${(await response.json()).token}`);
    } catch (error) {
      all(".error", form)[0].textContent = reasonOf(error);
    }
  });
}

addEventListener("hashchange", () => location.reload());
