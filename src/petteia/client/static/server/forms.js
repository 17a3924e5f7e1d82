/** Sends the forms and buttons that have `data-post` or `data-delete`, and acts on the answer. */

import { all, onClick } from "../dom.js";
import { withPassword } from "../password.js";
import { call, reasonOf } from "../requests.js";
import { forgetTable, recall, remember, tables } from "../storage.js";

/**
 * The fields as JSON. Checkboxes of one name make a list, and so do the groups with `data-item`.
 * @param {HTMLElement} root
 */
function valuesOf(root) {
  /** @type {Record<string, any>} */
  const values = {};
  for (const group of all("[data-item]", root)) (values[group.dataset.item ?? ""] ??= []).push(valuesOf(group));
  for (const field of /** @type {HTMLInputElement[]} */ (all("[name]", root))) {
    const { name, type, value, checked, dataset } = field;
    if (field.closest("[data-item], form") !== root) continue;
    if (type === "checkbox") (values[name] ??= []).push(...(checked ? [value] : []));
    else if ("fragment" in dataset) values[name] = location.hash.slice(1);
    else if (value) values[name] = type === "number" ? Number(value) : "json" in dataset ? JSON.parse(value) : value;
  }
  return values;
}

/**
 * Run `work` with the form or button out of reach, and say why if it fails.
 * @param {HTMLElement} source
 * @param {() => Promise<unknown>} work
 */
export async function attempt(source, work) {
  const complaint = all(".error", source)[0];
  if (complaint) complaint.textContent = "";
  source.inert = true;
  try {
    await work();
  } catch (error) {
    if (complaint) complaint.textContent = reasonOf(error);
    else alert(reasonOf(error));
  }
  source.inert = false;
}

/** @param {HTMLElement} source */
async function send(source) {
  const { dataset } = source;
  const method = dataset.delete ? "DELETE" : "POST";
  /** @param {string} [token] */
  const request = (token) => call(dataset.delete ?? dataset.post ?? "", { method, token, body: valuesOf(source) });
  const key = "operator" in dataset ? recall("operator", "") : undefined;
  const response = await ("password" in dataset ? withPassword(request) : request(key));
  const { url, said, html } = await response.json();
  if ("forget" in dataset) {
    Object.keys(tables()).forEach(forgetTable);
    remember("name", null);
  }
  const status = all(".said", source)[0];
  if (url ?? dataset.then) location.assign(url ?? dataset.then);
  else if (status && html) status.innerHTML = html;
  else if (status && said) status.textContent = said;
  else location.reload();
}

/** @param {HTMLElement} source */
const sendIfSure = (source) =>
  (!source.dataset.sure || confirm(source.dataset.sure)) && attempt(source, () => send(source));

/**
 * @param {string} selector
 * @param {(form: HTMLFormElement) => unknown} handler
 */
export function onSubmit(selector, handler) {
  document.addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    if (!form.matches(selector)) return;
    event.preventDefault();
    handler(form);
  });
}

onSubmit("[data-post]", sendIfSure);
onClick("button[data-post], button[data-delete]", sendIfSure);

/**
 * @param {string} text
 * @param {HTMLElement} button
 */
async function copy(text, button) {
  try {
    await navigator.clipboard.writeText(text); // it exists only on HTTPS and localhost
    button.textContent = "Copied";
  } catch {
    prompt("Copy this:", text);
  }
}

onClick("[data-share]", (button) => {
  const text = button.dataset.share ?? "";
  // optional: share
  if ("share" in navigator) navigator.share({ text }).catch(() => null);
  else copy(text, button);
});

// A table's own links are copied by links.js.
onClick("body:not([data-table]) [data-do=copy]", (button) =>
  copy(/** @type {HTMLInputElement} */ (button.previousElementSibling).value, button),
);

export function showDates() {
  for (const time of all("time[data-at]")) {
    const date = new Date(1000 * Number(time.dataset.at));
    time.textContent = date.toLocaleString([], {
      dateStyle: "medium",
      timeStyle: "day" in time.dataset ? undefined : "short",
    });
  }
}
