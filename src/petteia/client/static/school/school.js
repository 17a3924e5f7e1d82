/** What the table and replay pages add for a learner. */

import "./rules.js";
import { notify } from "../dialogs.js";
import { onClick } from "../dom.js";

// A tip cannot be clicked, so a click on what is refused repeats its reason with a link.
onClick("[data-refused]", ({ dataset }) => {
  const tip = new DOMParser().parseFromString(dataset.tip ?? "", "text/html");
  const rule = tip.querySelector(".why small");
  rule?.remove();
  for (const amount of tip.querySelectorAll("[aria-label]")) amount.textContent = amount.getAttribute("aria-label");
  if (rule?.textContent) notify(`${tip.querySelector(".why")?.textContent?.trim()}.`, { rule: rule.textContent });
});
