/** Opens the finished game that this page's fragment carries. */

import { byId } from "../dom.js";
import { pageUrl } from "../host.js";
import { call, reasonOf } from "../requests.js";

async function open() {
  const { id, over } = await (await call("/shared", { body: { fragment: location.hash.slice(1) } })).json();
  location.replace(pageUrl(over ? `/tables/${id}/replay` : "/"));
}

open().catch((error) => (byId("opening").textContent = reasonOf(error)));
addEventListener("hashchange", () => location.reload());
