/** The operator's page. Its key comes in the link's fragment. */

import { byId } from "../dom.js";
import { call, reasonOf } from "../requests.js";
import { recall, remember } from "../storage.js";
import { onSubmit, showDates } from "./forms.js";

/** @param {unknown} name */
async function showReport(name = "") {
  if (location.hash) remember("operator", location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
  try {
    const response = await call("/operator", { token: recall("operator", ""), body: { name } });
    byId("report").innerHTML = await response.text();
    byId("refusal").textContent = "";
    showDates();
  } catch (error) {
    byId("refusal").textContent = reasonOf(error);
  }
}

onSubmit("#search", (form) => showReport(new FormData(form).get("name")));
addEventListener("hashchange", () => showReport());
showReport();
