/** Says how far Python has loaded, or why play cannot go on. */

const banner = document.createElement("div");
banner.id = "loading";
banner.innerHTML = `<span role="status"></span><progress aria-label="Loading"></progress><button hidden>Reload</button>`;
const [words, bar, button] = /** @type {[HTMLElement, HTMLProgressElement, HTMLElement]} */ ([...banner.children]);
button.onclick = () => location.reload();
let failed = false;

/** @param {string} text */
function show(text) {
  if (words.textContent !== text) words.textContent = text;
  if (!banner.isConnected) document.body.append(banner);
}

/** @param {number | null} fraction of the download, or null once Python runs */
export function showProgress(fraction) {
  if (failed) return;
  if (fraction === null) return banner.remove();
  show(fraction < 1 ? "Loading the games…" : "Starting…");
  if (fraction < 1) bar.value = fraction;
  else bar.removeAttribute("value");
}

/** @param {boolean} refused whether the last write to the device's storage was */
export function showUnsaved(refused) {
  if (failed) return;
  bar.hidden = true;
  if (refused) show("Nothing can be saved just now, so play waits. The device may be full.");
  else banner.remove();
}

/** @param {string} cause */
export function showFailure(cause) {
  if (failed) return;
  failed = bar.hidden = true;
  button.hidden = false;
  for (const box of document.querySelectorAll("dialog")) box.close();
  const advice = navigator.onLine ? "" : " You seem to be offline, and Petteia is not yet saved on this device.";
  show(`Petteia has stopped. Your games are safe.${advice} (${cause.slice(0, 160)})`);
}
