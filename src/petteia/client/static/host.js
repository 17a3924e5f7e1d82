/** How a page reaches its host, here a server. The static site puts its own in place of this file. */

/**
 * Like `fetch`, for a path such as "/tables/ID/hint".
 * @type {(path: string, init?: RequestInit) => Promise<Response>}
 */
export const request = (path, init) => fetch(path, init);

/**
 * @param {string} path
 * @returns {WebSocket}
 */
export const openSocket = (path) =>
  new WebSocket(`${location.protocol.replace("http", "ws")}//${location.host}${path}`);

/**
 * The address of a page, for `location` and `history`. Links in HTML need no such care.
 * @param {string} path with any query and fragment
 */
export const pageUrl = (path) => path;

/** This page's path. */
export const here = () => location.pathname;
