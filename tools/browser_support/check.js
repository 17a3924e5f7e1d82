/**
 * Check scripts, style sheets and templates against the oldest supported browsers.
 *
 *     npm --prefix tools/browser_support run --silent check
 *
 * A use that the code guards against is marked, on its line or the one before, by a
 * comment with "optional:" and the feature's name.
 */

import { readdirSync, readFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { scriptFeatures } from "./scripts.js";
import { styleFeatures } from "./styles.js";
import { lacking, OLDEST } from "./support.js";

// A browser without these only looks plainer, or is a phone and has no use for them.
const HARMLESS = [
  "api.Element.contextmenu_event",
  "api.Element.wheel_event",
  "css.at-rules.page",
  "css.properties.break-after",
  "css.properties.cursor",
  "css.properties.scrollbar-width",
  "css.properties.text-wrap",
  "css.properties.zoom",
  "html.elements.iframe.loading",
  "html.global_attributes.autofocus",
];

const read = (file) => readFileSync(file, "utf8");

/** Templates are not HTML until they are filled in, so their tags are found by a pattern. */
function* markupFeatures(text) {
  for (const { 1: tag, 2: rest, index } of text.matchAll(/<([a-z]+)\b([^<>]*)>/g)) {
    const line = text.slice(0, index).split("\n").length;
    yield { line, path: ["html", "elements", tag] };
    for (const [name] of rest.replace(/"[^"]*"|{{.*?}}|{%.*?%}/g, " ").matchAll(/[a-z-]+/g)) {
      yield { line, path: ["html", "global_attributes", name] };
      yield { line, path: ["html", "elements", tag, name] };
    }
  }
}

/** The uses of features that one of the oldest browsers lacks. */
export function faults(files) {
  const ending = (suffix) => files.filter((file) => file.endsWith(suffix));
  const inEach = (suffix, find) =>
    ending(suffix).flatMap((file) => [...find(read(file))].map((use) => ({ file, ...use })));
  const uses = [...scriptFeatures(ending(".js")), ...inEach(".css", styleFeatures), ...inEach(".html", markupFeatures)];
  return uses.flatMap(({ file, line, path, prefix, oldest = OLDEST }) => {
    const prefixed = lacking(path, oldest, prefix);
    const browsers = lacking(path, oldest).filter((browser) => prefixed.includes(browser));
    const feature = path.join(".");
    if (!browsers.length || HARMLESS.some((name) => `${feature}.`.startsWith(`${name}.`))) return [];
    const near = read(file).split("\n").slice(Math.max(0, line - 2), line);
    const marked = near.some((text) => path.includes(text.match(/optional: ([\w-]+)/)?.[1]));
    return marked ? [] : [{ file, line, feature, browsers }];
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const folders = process.argv.slice(2).map((folder) => resolve(folder));
  const files = folders.flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)));
  const found = faults(files.filter((file) => !/[\\/](\.venv|node_modules|build)[\\/]/.test(file)));
  for (const { file, line, feature, browsers } of found) {
    console.log(`${relative(process.env.INIT_CWD ?? "", file)}:${line}: ${feature} is not in ${browsers.join(", ")}`);
  }
  process.exitCode = found.length ? 1 : 0;
}
