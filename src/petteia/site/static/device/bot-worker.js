/** Runs the jobs of bots, hints and reviews, one at a time. */

import { fail, startPython, taken } from "./python.js";

/** @type {Promise<any>} */
let jobs;

onmessage = async ({ data }) => {
  try {
    if (data.kind === "start") await (jobs = startPython(data, "petteia.site.device.jobs"));
    else postMessage({ kind: "answer", answer: taken((await jobs).run(data.job)) });
  } catch (error) {
    fail(error);
  }
};
