/** Draws the page that the address names, and runs its scripts. */

import { request } from "../host.js";
import { here, targetOf } from "./addresses.js";
import { showFailure } from "./banner.js";
import { save } from "./links.js";
import { keepForOffline, takeUpdate } from "./offline.js";

/** @param {string} html */
async function draw(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const scripts = [...page.querySelectorAll("script[src]")].map((script) => script.getAttribute("src") ?? "");
  for (const element of page.querySelectorAll("script[src]")) element.remove();
  const sheets = [...page.querySelectorAll("link[rel=stylesheet]")].map((link) => document.importNode(link));
  const loaded = sheets.map(
    (link) =>
      new Promise((resolve, reject) => {
        link.addEventListener("load", resolve);
        link.addEventListener("error", () => reject(new Error("A style sheet could not be fetched.")));
      }),
  );
  document.querySelector("link[href$='device.css']")?.before(...sheets);
  for (const href of scripts)
    document.head.append(Object.assign(document.createElement("link"), { rel: "modulepreload", href }));
  await Promise.all(loaded);
  document.title = page.title;
  document.head.append(...page.head.querySelectorAll("script, style"));
  document.body.replaceWith(page.body);
  document.body.inert = true; // until its controls work
  for (const script of scripts) await import(script);
  document.body.inert = false;
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
  // The page's scripts came too late for the real events.
  dispatchEvent(new Event("load"));
  dispatchEvent(new PageTransitionEvent("pageshow"));
}

async function load() {
  if (here() === "/") await takeUpdate();
  const response = await request(targetOf(location.search), { headers: { Accept: "text/html" } });
  if (!response.headers.get("Content-Type")?.startsWith("text/html")) {
    return response.ok ? save(response) : showFailure(await response.text());
  }
  await draw(await response.text());
  if (window === top) keepForOffline();
  // Some browsers ask the person, so this waits until there is a game to keep.
  if (document.body.dataset.table) navigator.storage?.persist?.().catch(() => false);
}

load().catch((error) => {
  document.body.inert = false;
  showFailure(String(error));
});
