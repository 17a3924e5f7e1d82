/** The browser features that a style sheet uses. */

import { parse, property as propertyNamed, walk } from "css-tree";
import { data } from "./support.js";

/** The paths of the data's CSS types, such as functions and units, by their last name. */
const TYPES = new Map();
(function index(parents) {
  const children = parents.flatMap(([node, path]) =>
    Object.keys(node)
      .filter((name) => name !== "__compat")
      .map((name) => [node[name], [...path, name]]),
  );
  for (const [, path] of children) if (!TYPES.has(path.at(-1))) TYPES.set(path.at(-1), path);
  if (children.length) index(children);
})([[data.css.types, ["css", "types"]]]);

const UNITS = {
  container_query_length_units: /^cq/,
  viewport_percentage_units_dynamic: /^dv/,
  viewport_percentage_units_large: /^lv/,
  viewport_percentage_units_small: /^sv/,
};

export const selectorFeatures = (text) =>
  [...text.matchAll(/::?([a-z-]+)/g)].map(([, name]) => ["css", "selectors", name]);

/** Each use as {line, path, prefix}. What stands inside @supports is taken to be optional. */
export function styleFeatures(text) {
  const found = [];
  const rules = [];
  const tree = parse(text, { positions: true, parseCustomProperty: true });
  walk(tree, {
    enter(node) {
      if (node.type === "Atrule" && node.name === "supports") return walk.skip;
      const add = (path, prefix) => found.push({ line: node.loc?.start.line, path, prefix });
      if (node.type === "Declaration") {
        const { basename, vendor } = propertyNamed(node.property);
        // A vendor's own spelling stands beside the plain one, for that vendor alone.
        const twin = this.block?.children.some((other) => other.property === `-webkit-${basename}`);
        if (!vendor) add(["css", "properties", basename], twin ? "-webkit-" : undefined);
      } else if (node.type === "Rule") {
        if (rules.push(node) > 1) add(["css", "selectors", "nesting"]);
      } else {
        for (const path of pathsAt(node, this)) add(path);
      }
    },
    leave: (node) => void (node.type === "Rule" && rules.pop()),
  });
  return found;
}

function pathsAt(node, { declaration, atrule }) {
  const query = ["css", "at-rules", atrule?.name];
  switch (node.type) {
    case "Atrule":
      return [["css", "at-rules", node.name]];
    case "Feature":
      return [[...query, node.name]];
    case "FeatureRange":
      return [[...query, "range_syntax"]];
    case "Raw": // what the parser makes of a nested rule that has no &
      return node.value.includes("{") ? [["css", "selectors", "nesting"]] : [];
    case "NestingSelector":
      return [["css", "selectors", "nesting"]];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return [["css", "selectors", node.name]];
    case "Nth":
      return node.selector ? [["css", "selectors", "nth-child", "of_syntax"]] : [];
    case "Identifier":
      return declaration ? [["css", "properties", declaration.property, node.name]] : [];
    case "Dimension": {
      const group = Object.keys(UNITS).find((name) => UNITS[name].test(node.unit));
      return [["css", "types", "length", group ?? node.unit]];
    }
    case "Function": {
      const type = TYPES.get(node.name) ?? [];
      return node.children.first?.name === "from" ? [[...type, "relative_syntax"]] : [type];
    }
    default:
      return [];
  }
}
