/** The server's password, which making a table may need. */

import { here, pageUrl } from "./host.js";
import { recall, remember } from "./storage.js";

// The link that `petteia` prints and opens carries the password in its fragment.
function keepLinkedPassword() {
  const linked = new URLSearchParams(location.hash.slice(1)).get("password");
  if (!linked) return;
  remember("password", linked);
  history.replaceState(null, "", pageUrl(here()));
}
keepLinkedPassword();
addEventListener("hashchange", keepLinkedPassword);

/**
 * Send a request with the remembered password, and ask for another for as long as it is refused.
 * @param {(token: string) => Promise<Response>} send
 */
export async function withPassword(send) {
  for (let password = recall("password", ""); ;) {
    try {
      const response = await send(encodeURIComponent(password));
      remember("password", password || null);
      return response;
    } catch (error) {
      if (!(error instanceof Error && "status" in error && error.status === 401)) throw error;
      password = await askPassword(error.message);
      if (!password) throw error;
    }
  }
}

/**
 * @param {string} reason
 * @returns {Promise<string>} empty if the dialog is dismissed
 */
function askPassword(reason) {
  const box = document.body.appendChild(document.createElement("dialog"));
  box.id = "password";
  box.innerHTML = `<form class="body" method="dialog"><p></p>
    <input type="password" aria-label="Password" required><button class="go" value="yes">Go on</button>
    <button formnovalidate value="">Cancel</button></form>`;
  const [words, field] = /** @type {HTMLInputElement[]} */ ([...box.children[0].children]);
  words.textContent = reason;
  box.setAttribute("aria-label", reason);
  box.showModal();
  return new Promise((answer) => {
    box.onclose = () => {
      box.remove();
      answer(box.returnValue ? field.value.trim() : "");
    };
  });
}
