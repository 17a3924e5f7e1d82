/** How a page reaches its host, here Python in a worker. This takes the place of the server's file. */

import { fileUrl, relinked } from "./device/addresses.js";
import { ask, DeviceSocket } from "./device/table-link.js";

export { here, pageUrl } from "./device/addresses.js";

/** @type {(path: string, init?: RequestInit) => Promise<Response>} */
export async function request(path, { method = "GET", headers: given, body } = {}) {
  const file = method === "GET" && fileUrl(path);
  if (file) {
    const response = await fetch(file);
    return file.endsWith(".html") && response.ok ? new Response(relinked(await response.text()), response) : response;
  }
  const headers = new Headers(given);
  const { status, mediaType, filename, text } = await ask({
    method,
    path,
    token: headers.get("Authorization")?.replace("Bearer ", "") ?? "",
    // Reading a Response would hold a move back until after the next frame.
    content: typeof body === "string" ? new TextEncoder().encode(body).buffer : await new Response(body).arrayBuffer(),
    wantsPage: headers.get("Accept") === "text/html",
  });
  return new Response(filename ? text : relinked(text), {
    status,
    headers: { "Content-Type": mediaType, Filename: filename },
  });
}

/** @param {string} path of the form /api/tables/ID/socket */
export const openSocket = (path) =>
  /** @type {WebSocket} */ (/** @type {unknown} */ (new DeviceSocket(path.split("/")[3])));
