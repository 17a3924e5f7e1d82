/** Links that need more than an address here: downloads, and links that carry a game. */

import { onClick } from "../dom.js";
import { request } from "../host.js";
import { call, reasonOf } from "../requests.js";
import { pageUrl, root, targetOf, urlOf } from "./addresses.js";

/** @param {Response} response */
export async function save(response) {
  if (!response.ok) return alert((await response.json()).reason);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = response.headers.get("Filename") ?? "";
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// A script may have set a link from the root, which here is not this site's.
onClick("a[href^='/']", (link) => link.setAttribute("href", urlOf(link.getAttribute("href") ?? "")));

onClick("a[download]", async (element, event) => {
  const link = /** @type {HTMLAnchorElement} */ (element);
  if (!link.href.startsWith(`${root}?`)) return;
  event.preventDefault();
  await save(await request(targetOf(link.search)));
});

onClick("[data-game-link]", async ({ dataset }) => {
  try {
    const { fragment } = await (await call(`/tables/${dataset.gameLink}/link`, { method: "GET" })).json();
    offer(pageUrl(`/shared#${fragment}`));
  } catch (error) {
    alert(reasonOf(error));
  }
});

/** @param {string} url */
function offer(url) {
  const box = document.body.appendChild(document.createElement("dialog"));
  box.setAttribute("aria-label", "Share this game");
  box.innerHTML = `<header><h2>Share this game</h2><form method="dialog"><button>Close</button></form></header>
    <div class="body"><p>The link holds the whole game, with the players’ names. Nothing is uploaded.</p>
    <input id="game-link" readonly aria-label="Link"><button class="go">Copy the link</button></div>`;
  const [, field, copy] = /** @type {HTMLInputElement[]} */ ([...box.children[1].children]);
  field.value = url;
  copy.onclick = async () => {
    field.select();
    const copied = await navigator.clipboard?.writeText(url).then(
      () => true,
      () => false,
    );
    copy.textContent = copied || document.execCommand("copy") ? "Copied" : "Copy it from the box";
  };
  box.onclose = () => box.remove();
  box.showModal();
}
