/** Tells a page's reader that it has lost its table, why, and what to do. */

import { notify, openDialog } from "./dialogs.js";
import { byId } from "./dom.js";
import { forgetTokens } from "./seats.js";

/**
 * @param {string} reason the server's, if it gave one
 * @param {boolean} final whether the page has stopped trying
 * @param {boolean} revoked whether that is because none of its tokens holds
 */
export function showLoss(reason, final, revoked) {
  notify(reason || "Lost the server. Trying again…", { lasting: true });
  if (!final) return;
  if (revoked) forgetTokens();
  byId("gone-reason").textContent = reason;
  openDialog(revoked ? "revoked" : "gone");
}
