/**
 * Gathers what a browser remembers under one address.
 *
 * Browsers keep storage apart for localhost and 127.0.0.1. So the home page, opened under another
 * of this machine's addresses, goes on to 127.0.0.1 and takes its storage along in the fragment.
 * A server whose database comes from version 0.1, which used either, has each address visited once.
 */

import { request } from "./host.js";
import { recall, remember } from "./storage.js";

const PREFIX = "petteia.";
const FETCH = "#hand-over";
const CARRYING = "#handed-over=";

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * Add what is new in `theirs` since `last`, so that a game that was removed here stays removed.
 * @param {unknown} mine
 * @param {unknown} theirs
 * @param {unknown} last
 * @returns {unknown}
 */
function merged(mine, theirs, last) {
  if (JSON.stringify(theirs) === JSON.stringify(last)) return mine;
  if (Array.isArray(theirs) && Array.isArray(mine)) return [...new Set([...mine, ...theirs])];
  if (!isObject(theirs) || !isObject(mine)) return mine === undefined ? theirs : mine;
  const before = isObject(last) ? last : {};
  const added = Object.keys(theirs).map((key) => [key, merged(mine[key], theirs[key], before[key])]);
  return { ...mine, ...Object.fromEntries(added) };
}

function everything() {
  const names = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  return Object.fromEntries(names.map((key) => key.slice(PREFIX.length)).map((name) => [name, recall(name, null)]));
}

/** @param {string} fragment */
function takeOver(fragment) {
  history.replaceState(null, "", location.pathname);
  const { origin, stored } = JSON.parse(decodeURIComponent(fragment));
  const last = recall(`handed-over.${origin}`, /** @type {Record<string, unknown>} */ ({}));
  for (const [name, theirs] of Object.entries(stored)) {
    remember(name, merged(recall(name, undefined), theirs, last[name]) ?? null);
  }
  remember(`handed-over.${origin}`, stored);
}

async function gather() {
  if (location.hash.startsWith(CARRYING)) takeOver(location.hash.slice(CARRYING.length));
  /** @type {{home: string, others: string[], upgraded: boolean}} */
  const { home, others, upgraded } = await (await request("/local-addresses")).json();
  if (others.includes(location.origin) && (location.hostname === "localhost" || location.hash === FETCH)) {
    const carried = JSON.stringify({ origin: location.origin, stored: everything() });
    location.replace(`${home}/${CARRYING}${encodeURIComponent(carried)}`);
  } else if (location.origin === home && upgraded) {
    const other = others.find((origin) => !recall(`handed-over.${origin}`, null));
    if (!other) return;
    remember(`handed-over.${other}`, {});
    // Without storage there is nothing to gather, and no way to stop.
    if (recall(`handed-over.${other}`, null)) location.replace(`${other}/${FETCH}`);
  }
}

gather().catch(() => null); // each address still works by itself
