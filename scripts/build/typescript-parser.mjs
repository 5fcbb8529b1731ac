import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import ts from "typescript";

const EXPORTS = ["createSourceFile", "updateSourceFile", "forEachChild", "skipTrivia", "SyntaxKind"];

/**
 * The CommonJS text that ships in place of the `typescript` package: the declarations that its parser reaches.
 * That is a tenth of the package, and loads as much faster. A bundler cannot do this, as the package is one closure.
 */
export function typescriptParser() {
  const text = readFileSync(createRequire(import.meta.url).resolve("typescript"), "utf8");
  const tree = ts.createSourceFile("typescript.js", text, ts.ScriptTarget.Latest);
  const statements = tree.statements.find(ts.isExpressionStatement).expression.expression.expression.body.statements;
  const byName = new Map();
  for (const statement of statements)
    for (const name of declaredBy(statement)) byName.set(name, [...(byName.get(name) ?? []), statement]);
  // Of the two thousand messages, only those that the kept code names are kept.
  const [messages] = byName.get("Diagnostics");
  byName.delete("Diagnostics");
  const names = new Set([...EXPORTS, "diag"]);
  const members = new Set();
  const kept = new Set();
  for (const name of names)
    for (const statement of byName.get(name) ?? []) {
      kept.add(statement);
      collect(statement, names, members);
    }
  const textOf = (node) => text.slice(node.pos, node.end);
  const used = messages.declarationList.declarations[0].initializer.properties.filter(({ name }) =>
    members.has(name.text),
  );
  const body = statements.map((statement) => {
    if (statement === messages) return `var Diagnostics = {${used.map(textOf).join(",")}};`;
    return kept.has(statement) ? textOf(statement) : "";
  });
  const licence = text.slice(0, text.indexOf("*/") + 2);
  return `"use strict";\n${licence}${body.join("")}\nmodule.exports = { ${EXPORTS.join(", ")} };`;
}

/** A namespace is a `var`, and then a call that ends in `(Name || (Name = {}))`. */
function declaredBy(statement) {
  if (ts.isVariableStatement(statement)) return statement.declarationList.declarations.map(({ name }) => name.text);
  if (ts.isFunctionDeclaration(statement)) return [statement.name.text];
  const namespace = statement.expression?.arguments?.[0]?.left;
  return namespace && ts.isIdentifier(namespace) ? [namespace.text] : [];
}

function collect(node, names, members) {
  if (ts.isIdentifier(node)) names.add(node.text);
  else if (ts.isPropertyAccessExpression(node)) {
    members.add(node.name.text);
    collect(node.expression, names, members);
  } else if (ts.isPropertyAssignment(node) && !ts.isComputedPropertyName(node.name))
    collect(node.initializer, names, members);
  else ts.forEachChild(node, (child) => collect(child, names, members));
}
