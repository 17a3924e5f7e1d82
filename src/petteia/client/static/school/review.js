/** Waits for a game's review, and shows it. */

import { all, byId } from "../dom.js";
import { here } from "../host.js";
import { call, reasonOf } from "../requests.js";

async function poll() {
  try {
    const { html, progress } = await (await call(here())).json();
    if (html) return void (byId("review").innerHTML = html);
    all("progress")[0].setAttribute("value", progress);
    setTimeout(poll, 500);
  } catch (error) {
    all("[role=status]")[0].textContent = reasonOf(error);
  }
}

poll();
