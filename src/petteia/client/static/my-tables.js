/** This browser's tables on the home page: listing, leaving, hiding and deleting them. */

import { all, byId, onClick } from "./dom.js";
import { call, reasonOf, Refusal } from "./requests.js";
import { forgetTable, keepTable, recall, remember, tables, tokensOf } from "./storage.js";

const MOST_LISTED = 1000;

/** @returns {string[]} */
const hidden = () => recall("hidden", []);

export async function showMyTables() {
  const ids = Object.keys(tables()).slice(-MOST_LISTED);
  const tokens = Object.fromEntries(ids.map((id) => [id, tokensOf(id)]));
  const body = { tables: tokens, hidden: hidden().filter((id) => id in tokens) };
  const holder = document.createElement("div");
  holder.innerHTML = await (await call("/my-tables", { body })).text();
  for (const part of all("template", holder)) {
    byId(part.dataset.section ?? "").innerHTML = part.innerHTML;
  }
  const waiting = all(".state.yours").length;
  document.title = waiting ? `(${waiting}) Your turn · Petteia` : "Petteia";
  for (const { dataset } of all("[data-tokens-of]")) {
    const inherited = tokensOf(dataset.tokensOf ?? "");
    keepTable(
      dataset.table ?? "",
      inherited,
      inherited.map(() => null),
    );
  }
  for (const time of all("time")) {
    const date = new Date(1000 * Number(time.dataset.at));
    time.textContent = date.toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  }
}

/**
 * Make a request with each of the table's tokens. Those that may not make it are passed over.
 * @param {string} id
 * @param {(token: string) => Promise<unknown>} request
 */
async function withEachToken(id, request) {
  for (const token of tokensOf(id)) {
    await request(token).catch((error) => {
      if (!(error instanceof Refusal && [401, 403, 404, 409].includes(error.status))) throw error;
    });
  }
}

/** @type {Record<string, (id: string) => unknown>} by `data-list` */
const actions = {
  hide: (id) => remember("hidden", [...hidden(), id]),
  show: (id) =>
    remember(
      "hidden",
      hidden().filter((each) => each !== id),
    ),
  resign: (id) => withEachToken(id, (token) => call(`/api/tables/${id}/resign`, { token })),
  async leave(id) {
    await withEachToken(id, async (token) => {
      const { seat } = await (await call(`/api/tables/${id}`, { method: "GET", token })).json();
      await call(`/api/tables/${id}/seats/${seat}`, { token, body: { kind: "open" } });
    });
  },
  async delete(id) {
    await withEachToken(id, (token) => call(`/api/tables/${id}`, { method: "DELETE", token }));
    forgetTable(id);
  },
};

onClick("[data-list]", async (button) => {
  const { list = "", sure } = button.dataset;
  if (sure && !confirm(sure)) return;
  try {
    await actions[list](button.closest("li")?.dataset.table ?? "");
    await showMyTables();
  } catch (error) {
    alert(reasonOf(error));
  }
});
