/** A club's invitation. */

import "./page.js";
import { byId } from "../dom.js";
import { call } from "../requests.js";
import { attempt } from "./forms.js";

attempt(byId("join-club"), async () => {
  const body = { invitation: location.hash.slice(1) };
  const { title, url } = await (await call("/api/clubs/invitation", { body })).json();
  byId("club-title").textContent = title;
  if (url) location.replace(url);
});
addEventListener("hashchange", () => location.reload());
