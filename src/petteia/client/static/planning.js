/** The private board, pre-moves, standing answers and time off. The server draws them all. */

import { closeDialogs } from "./dialogs.js";
import { byId, hit, input } from "./dom.js";
import { actions } from "./seats.js";

/** @typedef {{key?: string, moves?: string[]}} Click */

/** @type {Click[] | undefined} those of the plan that is shown */
let clicks;
let prompt = "";
/** @type {(message: object, redraws?: boolean) => void} */
let send = () => {};

/** @param {typeof send} sender `redraws` if what is drawn is out of date until the answer */
export const connectPlanning = (sender) => (send = sender);

/** The open plan's clicks, for a page that connects anew; undefined at the real table. */
export const openPlan = () => clicks;

/** @param {{plan?: Click[], prompt: string | null}} message */
export function showPlan(message) {
  const grew = (message.plan?.length ?? 0) > (clicks?.length ?? 0);
  [clicks, prompt] = [message.plan, message.prompt ?? ""];
  document.body.classList.toggle("planning", clicks !== undefined);
  if (grew) byId("plan").scrollTo(0, byId("plan").scrollHeight);
}

/** @param {string[]} moves */
export const planMoves = (moves) => send({ plan: [...(clicks ?? []), { moves }] }, true);

actions.plan = (_, { dataset: { occasion } }) => {
  closeDialogs();
  send({ plan: occasion ? [{ key: occasion }] : [] }, true);
};
actions["close-plan"] = () => send({ close_plan: true }, true);
actions["undo-plan"] = () => send({ plan: clicks?.slice(0, -1) }, true);
actions["keep-plan"] = () => send({ edit: { keep: [prompt, input("exact").checked] } });
actions["remove-prepared"] = (_, { dataset }) => send({ edit: { remove: Number(dataset.id) } });
actions["dismiss-notices"] = () => send({ edit: {} });
actions["end-quiet"] = () => send({ edit: { quiet: "none" } });
actions["end-holiday"] = () => send({ edit: { holiday: 0 } });

document.addEventListener("change", (event) => {
  const field = /** @type {HTMLSelectElement} */ (event.target);
  if (field.id === "occasion" && field.value) {
    const begun = clicks?.some((click) => click.moves) ? clicks : [];
    send({ plan: [...begun, { key: field.value }] }, true);
  }
  const form = hit(event, "[data-topic]");
  const condition = form?.querySelector("[name=threshold]");
  if (field.name === "move") condition?.toggleAttribute("disabled", field.value === form?.dataset.plain);
});

/** @param {unknown} time such as "22:30" */
const minuteOf = (time) => 60 * Number(`${time}`.slice(0, 2)) + Number(`${time}`.slice(3, 5));

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement | null} */ (hit(event, "[data-topic], #quiet, #holiday"));
  if (!form) return;
  event.preventDefault();
  const { move, lasts, turn, threshold, start, end, days } = Object.fromEntries(new FormData(form));
  if (form.id === "holiday") return send({ edit: { holiday: Number(days) } });
  if (form.id === "quiet") {
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    return send({ edit: { quiet: { zone, start: minuteOf(start), end: minuteOf(end) } } });
  }
  const conditions = { turn: turn ? Number(turn) : null, threshold: threshold ? Number(threshold) : null };
  const plain = move === form.dataset.plain ? { threshold: null } : {};
  send({ edit: { answer: { topic: form.dataset.topic, move, lasts, ...conditions, ...plain } } });
});
