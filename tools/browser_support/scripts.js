/** The browser features that scripts use, found by TypeScript's type checker. */

import ts from "typescript";
import { selectorFeatures } from "./styles.js";
import { data, entry, lacking, OLDEST_FOR_SCRIPTS } from "./support.js";

const ROOTS = [["api"], ["javascript", "builtins"], ["javascript", "builtins", "Intl"]];
const TAKE_SELECTORS = /^(querySelector(All)?|closest|matches|all|hit|onClick)$/;
const REGEXPS = {
  "javascript.regular_expressions.lookbehind_assertion": /\(\?<[=!]/,
  "javascript.regular_expressions.modifier": /\(\?[ims-]+:/,
  "javascript.builtins.RegExp.unicodeSets": /\/\w*v\w*$/,
};
const SYNTAX = {
  [ts.SyntaxKind.ClassStaticBlockDeclaration]: "javascript.classes.static.initialization_blocks",
  [ts.SyntaxKind.ImportAttributes]: "javascript.statements.import.import_attributes",
};

/** Every path in the data, by the name of the member that it ends in. */
const MEMBERS = new Map();
for (const root of ROOTS) {
  for (const [owner, members] of Object.entries(root.reduce((node, key) => node[key], data))) {
    for (const name of Object.keys(members)) {
      MEMBERS.set(name, [...(MEMBERS.get(name) ?? []), [...root, owner, name]]);
    }
  }
}

/** Yields {file, line, path, oldest} for each use of a feature. */
export function* scriptFeatures(files) {
  const options = { allowJs: true, target: ts.ScriptTarget.ESNext, types: [] };
  const program = ts.createProgram(files, options);
  const checker = program.getTypeChecker();
  const isBuiltIn = (declaration) => program.isSourceFileDefaultLibrary(declaration.getSourceFile());

  /** A type's name and those of its ancestors, as the data spells them. */
  function owners(type) {
    if (type.isUnionOrIntersection()) return type.types.flatMap(owners);
    const apparent = checker.getApparentType(type);
    const name = apparent.symbol?.name.replace(/^Readonly|Constructor$/, "");
    const bases = (apparent.target ?? apparent).getBaseTypes() ?? [];
    return [...(name ? [name] : []), ...bases.flatMap(owners)];
  }

  function member(object, name) {
    const type = checker.getNonNullableType(checker.getTypeAtLocation(object));
    if (type.symbol?.name === "CSSStyleDeclaration" && !entry(["api", type.symbol.name, name])) {
      return ["css", "properties", name.replace(/[A-Z]/g, "-$&").toLowerCase()];
    }
    const declarations = checker.getApparentType(type).getProperty(name)?.declarations;
    if (declarations && !declarations.some(isBuiltIn)) return undefined;
    const names = [...owners(type), ...(ts.isIdentifier(object) ? [object.text] : [])];
    const paths = [name, `${name}_static`, `${name.replace(/^on/, "")}_event`].flatMap((spelt) =>
      names.flatMap((owner) => ROOTS.map((root) => [...root, owner, spelt])),
    );
    const known = paths.find(entry) ?? (names.includes("Window") ? global(name) : undefined);
    // Where the type says nothing, a camel-case name is a use of the feature that goes by it.
    return known ?? (/[A-Z]/.test(name) ? unsupportedEverywhere(name) : undefined);
  }

  function* pathsAt(node) {
    if (node.kind in SYNTAX) yield SYNTAX[node.kind].split(".");
    if (ts.isRegularExpressionLiteral(node)) {
      for (const [path, sign] of Object.entries(REGEXPS)) if (sign.test(node.text)) yield path.split(".");
    } else if (ts.isPropertyAccessExpression(node)) {
      yield member(node.expression, node.name.text);
    } else if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent)) {
      yield member(node.parent, (node.propertyName ?? node.name).getText());
    } else if (ts.isIdentifier(node) && node.parent.name !== node) {
      if (checker.getSymbolAtLocation(node)?.declarations?.every(isBuiltIn) ?? true) yield global(node.text);
    } else if (calledWithText(node) === "addEventListener") {
      yield unsupportedEverywhere(`${node.arguments[0].text}_event`);
    } else if (/^(set|toggle)Attribute$/.test(calledWithText(node))) {
      yield ["html", "global_attributes", node.arguments[0].text];
    }
  }

  function* visit(node, source) {
    const line = source.getLineAndCharacterOfPosition(node.getStart()).line + 1;
    const place = { file: source.fileName, line };
    for (const path of pathsAt(node)) if (path) yield { ...place, path, oldest: OLDEST_FOR_SCRIPTS };
    if (ts.isStringLiteralLike(node) && ts.isCallExpression(node.parent)) {
      if (TAKE_SELECTORS.test(calleeOf(node.parent))) {
        for (const path of selectorFeatures(node.text)) yield { ...place, path };
      }
    }
    const children = [];
    node.forEachChild((child) => void children.push(child));
    for (const child of children) yield* visit(child, source);
  }

  for (const source of files.map((file) => program.getSourceFile(file))) yield* visit(source, source);
}

const calleeOf = (call) => (call.expression.name ?? call.expression).text ?? "";

/** The name of the function, if the node is a call whose first argument is a string. */
const calledWithText = (node) =>
  ts.isCallExpression(node) && node.arguments[0] && ts.isStringLiteralLike(node.arguments[0]) ? calleeOf(node) : "";

const global = (name) => [["api", "Window"], ...ROOTS.slice(0, 2)].map((root) => [...root, name]).find(entry);

function unsupportedEverywhere(name) {
  const paths = MEMBERS.get(name) ?? [];
  return paths.every((path) => lacking(path, OLDEST_FOR_SCRIPTS).length) ? paths[0] : undefined;
}
