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
 * @returns {boolean} false if storage is full or forbidden
 */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(`petteia.${name}`);
    else localStorage.setItem(`petteia.${name}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @returns {Record<string, Record<string, number | null>>} by table and token, the seat */
export const tables = () => recall("tables", {});

const MOST_TOKENS = 16;

/** @param {string} id */
export const tokensOf = (id) => Object.keys(tables()[id] ?? {}).slice(-MOST_TOKENS);

/**
 * @param {string} id
 * @param {string[]} tokens
 * @param {(number | null | false)[]} seats false for a token that no longer holds
 * @returns {boolean} whether they were stored
 */
export function keepTable(id, tokens, seats) {
  if (!tokens.length) return true;
  const kept = tables();
  const held = (kept[id] ??= {});
  seats.forEach((seat, i) => (seat === false ? delete held[tokens[i]] : (held[tokens[i]] = seat)));
  if (!Object.keys(held).length) delete kept[id];
  return remember("tables", kept);
}

/** @param {string} id */
export function forgetTable(id) {
  const kept = tables();
  delete kept[id];
  remember("tables", kept);
  for (const name of ["draft", "drafts", "variations", "invitation", "invitation-round"])
    remember(`${name}.${id}`, null);
}
