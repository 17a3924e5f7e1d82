/** The oldest browsers that Petteia runs in, and what MDN's browser-compat data says of them. */

import { createRequire } from "node:module";

export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

// docs/hosting.md states these.
export const OLDEST = { safari: 16, safari_ios: 16, chrome: 109, chrome_android: 109, firefox: 121 };
// Only the layout needs Firefox 121. A script that fails stops a game, so scripts go further back.
export const OLDEST_FOR_SCRIPTS = { ...OLDEST, firefox: 115 };

/** The data's entry at a path such as ["api", "Element", "checkVisibility"], if it has one. */
export function entry(path) {
  const child = (node, key) => (node && Object.hasOwn(node, key) ? node[key] : undefined);
  return path.reduce(child, data)?.__compat;
}

/** The oldest browsers that lack a feature. A partial implementation counts as having it. */
export function lacking(path, oldest = OLDEST, prefix = undefined) {
  const support = entry(path)?.support ?? {};
  const number = (version) => parseFloat(String(version).replace("≤", ""));
  const covers = (range, version) =>
    !range.flags &&
    !range.alternative_name &&
    range.prefix === prefix &&
    number(range.version_added) <= version &&
    !(number(range.version_removed) <= version);
  return Object.entries(oldest)
    .filter(([name]) => name in support)
    .filter(([name, version]) => ![support[name]].flat().some((range) => covers(range, version)))
    .map(([name, version]) => `${name} ${version}`);
}
