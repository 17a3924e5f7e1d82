/** Calls a function of a Python script under Pyodide, with two folders mounted. See runtime.py. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [home, script, step, work, app] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(home, "pyodide.mjs")).href);
// Without the columns of each instruction, bytecode is much smaller.
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/work", work);
pyodide.mountNodeFS("/app", app);
try {
  pyodide.runPython(`${readFileSync(script, "utf8")}\n${step}()`);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
