/** The check finds planted faults, and passes what the oldest browsers have. */

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import { faults } from "./check.js";

// By file type, each line and the feature that it must be refused for.
const LINES = {
  js: [
    ["document.body.checkVisibility();", "api.Element.checkVisibility"],
    ["((untyped) => untyped.checkVisibility())();", "api.Element.checkVisibility"],
    ["navigator.userActivation;", "api.Navigator.userActivation"],
    ["const { userActivation } = navigator;", "api.Navigator.userActivation"],
    ["document.body.ariaLabel = 'a';", "api.Element.ariaLabel"],
    ["document.querySelector('a')?.showPopover();", "api.HTMLElement.showPopover"],
    ["document.body.popover = 'auto';", "api.HTMLElement.popover"],
    ["document.body.matches(':popover-open');", "css.selectors.popover-open"],
    ["Object.groupBy([], String);", "javascript.builtins.Object.groupBy"],
    ["new Set().union(new Set());", "javascript.builtins.Set.union"],
    ["URL.canParse('');", "api.URL.canParse_static"],
    ["requestIdleCallback(String);", "api.Window.requestIdleCallback"],
    ["addEventListener('scrollend', String);", "api.Document.scrollend_event"],
    ["/(?<=a)b/;", "javascript.regular_expressions.lookbehind_assertion"],
    ["[1].at(-1); ({ popover: 1 }).popover; document.body.inert = true;"],
    ["navigator.userActivation; // optional: userActivation"],
  ],
  css: [
    ["a { --tint: color-mix(in srgb, red, blue) }", "css.types.color.color-mix"],
    ["a { anchor-name: --a }", "css.properties.anchor-name"],
    ["a { b { color: red } }", "css.selectors.nesting"],
    ["a { & b { color: red } }", "css.selectors.nesting"],
    ["a { height: 1lh }", "css.types.length.lh"],
    ["a { grid-template-rows: subgrid }", "css.properties.grid-template-rows.subgrid"],
    ["a { user-select: none }", "css.properties.user-select"],
    ["@media (width < 1px) { a { color: red } }", "css.at-rules.media.range_syntax"],
    ["a:has(b) { -webkit-user-select: none; user-select: none; height: 1dvh }"],
    ["@supports (height: 1lh) { a { height: 1lh } }"],
  ],
  html: [
    ['<div class="a" popover>', "html.global_attributes.popover"],
    ['<dialog class="popover" {% if popover %}open{% endif %}>'],
  ],
};

for (const [type, lines] of Object.entries(LINES)) {
  test(type, (context) => {
    const folder = mkdtempSync(join(tmpdir(), "browser-support-"));
    context.after(() => rmSync(folder, { recursive: true }));
    const file = join(folder, `sample.${type}`);
    writeFileSync(file, lines.map(([text]) => text).join("\n"));
    const found = new Set(faults([file]).map(({ line, feature }) => `${line} ${feature}`));
    const wanted = lines.flatMap(([, feature], index) => (feature ? [`${index + 1} ${feature}`] : []));
    assert.deepEqual([...found], wanted);
  });
}
