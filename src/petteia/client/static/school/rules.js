/** The rules: their chapters and search, as a page of their own or in a table's drawer. */

import { closeDialogs, notify } from "../dialogs.js";
import { all, byId, dialog, hit, input, onClick, onPhone } from "../dom.js";
import { request } from "../host.js";
import { Query } from "./search.js";

const FOUND = "li, tr, p, .exhibit";
const inDrawer = document.getElementById("rules") !== null;
let chapter = "rules";

/** A search looks through the rules and the cards together. The heading that fits it best comes first. */
function show() {
  const query = new Query(input("search").value);
  const searching = query.terms.length > 0;
  byId("book").classList.toggle("searching", searching);
  let found = 0;
  for (const button of all("[data-chapter]")) {
    button.setAttribute("aria-pressed", `${!searching && button.dataset.chapter === chapter}`);
  }
  for (const part of all("[data-part]")) {
    part.hidden = searching ? part.dataset.part === "aid" : part.dataset.part !== chapter;
    let heading = document.createElement("span");
    for (const block of all(":scope > *", part)) {
      block.hidden = searching;
      const rows =
        block.tagName === "P" ? [block] : all(FOUND, block).filter((row) => !row.parentElement?.closest(FOUND));
      if (/^H\d$/.test(block.tagName)) heading = block;
      block.style.order = `${Math.round(-100 * query.fit(heading))}`;
      if (block.tagName === "FIGURE" || part.dataset.part === "aid") continue;
      for (const row of rows) {
        row.hidden = searching && !query.matches(heading, row);
        if (row.hidden) continue;
        found++;
        block.hidden = false;
        heading.hidden = false;
        // A cell can say the opposite of the rule, under "You may have heard".
        row.closest("table")?.querySelector("thead > tr")?.removeAttribute("hidden");
      }
    }
  }
  byId("found").textContent = searching ? `${found || "Nothing"} found.` : "";
}

/** @param {string} name */
function turnTo(name) {
  chapter = name;
  input("search").value = "";
  show();
}

/** @param {string} rule */
function seek(rule) {
  if (rule) turnTo("rules");
  for (const id of all(".rule-id")) {
    if (id.classList.toggle("sought", id.id === rule)) id.scrollIntoView({ block: "center" });
  }
}

/** @param {string} rule */
async function openDrawer(rule) {
  const [drawer, { table, game }] = [dialog("rules"), document.body.dataset];
  const body = all(".body", drawer)[0];
  if (!body.firstChild) {
    const response = await request(table ? `/tables/${table}/rules` : `/games/${game}/rules`).catch(() => null);
    if (!response?.ok) return notify("The rules could not be fetched.");
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    body.replaceChildren(...page.querySelectorAll("#book"));
  }
  if (!drawer.open) {
    closeDialogs();
    if (onPhone()) drawer.showModal();
    else drawer.show();
  }
  seek(rule);
}

onClick("[data-chapter]", ({ dataset }) => turnTo(dataset.chapter ?? ""));
onClick("#book a[href^='#']", (link, event) => {
  event.preventDefault(); // at a table, a new fragment would be taken for a seat's link
  seek(link.textContent ?? "");
});
document.addEventListener("input", (event) => hit(event, "#search") && show());

if (inDrawer) {
  onClick("[data-rule]", ({ dataset }) => openDrawer(dataset.rule ?? ""));
  addEventListener("resize", () => onPhone() && !dialog("rules").matches(":modal") && dialog("rules").close());
  document.addEventListener("keydown", ({ key }) => key === "Escape" && dialog("rules").close());
} else {
  if (["#aid", "#print"].includes(location.hash)) turnTo("aid");
  // A table cannot be printed, so its Print button opens this page.
  if (location.hash === "#print") {
    history.replaceState(null, "", "#aid");
    addEventListener("load", () => print());
  }
  onClick("#print", (_, event) => {
    event.preventDefault();
    print();
  });
}
