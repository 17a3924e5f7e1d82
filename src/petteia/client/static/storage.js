/** What this browser remembers: its settings, and the tokens of its tables. */

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(name, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(`petteia.${name}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/**
 * @param {string} name
 * @param {unknown} value null forgets it
 */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(`petteia.${name}`);
    else localStorage.setItem(`petteia.${name}`, JSON.stringify(value));
  } catch {
    // Storage may be full or forbidden; the table's own link still works.
  }
}

/** @returns {Record<string, Record<string, number | null>>} by table and token, the seat */
export const tables = () => recall("tables", {});

/**
 * @param {string} id
 * @param {string[]} tokens
 * @param {(number | null | false)[]} seats false for a token that no longer holds
 */
export function keepTable(id, tokens, seats) {
  if (!tokens.length) return;
  const kept = tables();
  const held = (kept[id] ??= {});
  seats.forEach((seat, i) => (seat === false ? delete held[tokens[i]] : (held[tokens[i]] = seat)));
  remember("tables", kept);
}

/** @param {string} id */
export function forgetTable(id) {
  const kept = tables();
  delete kept[id];
  remember("tables", kept);
  for (const name of ["draft", "invitation"]) remember(`${name}.${id}`, null);
}
