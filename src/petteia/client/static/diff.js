/** Decodes the delta encoding of regions that `table/page/diff.py` makes. */

/** @typedef {Map<string, string[][]>} Known each region's parts as they last came, as lines */

/**
 * A region comes as parts, and a part as lines. A number stands for that part of the region as it
 * last came, or for that line of the part that was in the same place.
 * @param {Record<string, any>} regions changed in place, to the HTML of each part
 * @param {Known} known
 */
export function expand(regions, known) {
  for (const [id, sent] of Object.entries(regions)) {
    const before = known.get(id) ?? [];
    const parts = /** @type {(number | (string | number)[])[]} */ (sent).map((part, place) =>
      typeof part === "number"
        ? before[part]
        : part.map((line) => (typeof line === "number" ? before[place][line] : line)),
    );
    known.set(id, parts);
    regions[id] = parts.map((lines) => lines.join("\n")).filter((part) => part.trim()); // for `:empty`
  }
}

/** @param {{regions: Record<string, any>}[]} frames a whole run of them, changed in place */
export function expandAll(frames) {
  /** @type {Known} */
  const known = new Map();
  for (const { regions } of frames) expand(regions, known);
}
