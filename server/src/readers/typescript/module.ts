import type ts from "typescript";
import type { Language } from "../../evaluator/language";
import type { Expression, ImportNode, Program, Statement } from "../../evaluator/syntax";
import { isIntegrated } from "../../integrations";
import type { Source } from "../../values/source";
import type { Range } from "../../values/value";
import { assignment, constantAt, entryOf, nameAt, objectAt } from "../nodes";
import { type Context, range } from "./context";
import { lower, textOf } from "./expressions";
import { hasModifier, is, parser } from "./parser";
import { DEFAULT_EXPORT, lowerStatement, lowerStatements } from "./statements";
import { packageTypeOf } from "./types";

const COMMON_JS = /\bmodule\.exports\b|\bexports\.\w+\s*=/g;

export function lowerModule(
  statements: readonly ts.Statement[],
  source: Source,
  errors: Range[],
  language: Language,
): Program {
  const locals: string[] = [];
  const body: Program["body"] = { kind: "block", locals, body: [] };
  const program: Program = {
    source,
    language,
    body,
    exports: new Map(),
    reexports: [],
    imports: [],
    annotated: new Set(),
    runs: [],
    premises: [],
  };
  const context: Context = {
    program,
    text: source.text,
    errors: errors.map(({ start }) => start),
    packageNames: new Map(),
    aliases: new Map(),
    function: { locals },
  };
  const hoisted = isCommonJs(context, statements) ? commonJsPrelude(context) : [];
  for (const node of statements) {
    if (is<ts.ImportDeclaration>(node, "ImportDeclaration")) hoisted.push(...lowerImport(context, node));
    if (is<ts.TypeAliasDeclaration>(node, "TypeAliasDeclaration")) context.aliases.set(textOf(node.name), node.type);
  }
  for (const type of context.aliases.values())
    if (packageTypeOf(context, type)) program.premises?.push(range(context, type));
  body.body = hoisted.concat(lowerStatements(context, statements, locals, lowerTopLevel));
  return program;
}

function lowerTopLevel(context: Context, node: ts.Statement): Statement {
  const { program } = context;
  const { locals } = program.body;
  const at = range(context, node);
  if (is<ts.ExportDeclaration>(node, "ExportDeclaration")) lowerExports(context, node);
  if (is<ts.ExportAssignment>(node, "ExportAssignment")) {
    const name = nameAt(at, DEFAULT_EXPORT);
    locals.push(name.name);
    if (node.isExportEquals) program.exportedValue = name;
    else program.exports.set("default", name);
    return assignment(name, lower(context, node.expression));
  }
  if (is<ts.ImportEqualsDeclaration>(node, "ImportEqualsDeclaration") && "expression" in node.moduleReference)
    return bindImport(context, node.name, specifierOf(node.moduleReference.expression), undefined);
  const declared = locals.length;
  const statement = lowerStatement(context, node, locals);
  if (hasModifier(node, "ExportKeyword"))
    for (const name of locals.slice(declared))
      program.exports.set(hasModifier(node, "DefaultKeyword") ? "default" : name, nameAt(at, name));
  return statement;
}

function lowerImport(context: Context, { moduleSpecifier, importClause }: ts.ImportDeclaration): Statement[] {
  const specifier = specifierOf(moduleSpecifier);
  context.program.imports.push(specifier);
  const bindings = importClause?.namedBindings;
  const names: [ts.Identifier, string | undefined][] = importClause?.name ? [[importClause.name, "default"]] : [];
  if (bindings && "elements" in bindings)
    for (const { name, propertyName } of bindings.elements) names.push([name, exportName(propertyName ?? name)]);
  else if (bindings) names.push([bindings.name, undefined]);
  return names.map(([local, name]) => bindImport(context, local, specifier, name));
}

function bindImport(context: Context, local: ts.Identifier, specifier: string, name: string | undefined): Statement {
  const target = nameAt(range(context, local), textOf(local));
  context.program.body.locals.push(target.name);
  const imported: ImportNode = { kind: "import", start: target.start, end: target.end, specifier, name };
  if (isIntegrated(specifier)) {
    context.packageNames.set(target.name, imported);
    context.program.premises?.push(target);
  }
  return assignment(target, imported);
}

function lowerExports(context: Context, { exportClause, moduleSpecifier, isTypeOnly }: ts.ExportDeclaration): void {
  const { exports, reexports } = context.program;
  const specifier = moduleSpecifier && specifierOf(moduleSpecifier);
  if (isTypeOnly) return;
  const exported = (node: ts.Node, name: string | undefined): Expression =>
    specifier === undefined
      ? nameAt(range(context, node), name ?? "")
      : { kind: "import", ...range(context, node), specifier, name };
  if (!exportClause) reexports.push(specifier ?? "");
  else if (!("elements" in exportClause)) exports.set(exportName(exportClause.name), exported(exportClause, undefined));
  else
    for (const each of exportClause.elements)
      exports.set(exportName(each.name), exported(each, exportName(each.propertyName ?? each.name)));
}

/** Whether code uses `module.exports` or sets an export. The text only says where to look, which spares a walk. */
function isCommonJs(context: Context, statements: readonly ts.Statement[]): boolean {
  return [...context.text.matchAll(COMMON_JS)].some(({ index }) => {
    const around = (node: ts.Node): ts.Node | undefined => (node.pos <= index && index < node.end ? node : undefined);
    let node: ts.Node | undefined = statements.find(around);
    while (node && !is(node, "Identifier")) node = parser().forEachChild(node, around);
    return node !== undefined && range(context, node).start === index;
  });
}

/** `const exports = {}, module = { exports }` */
function commonJsPrelude({ program }: Context): Statement[] {
  const at = { start: 0, end: 0 };
  const [module, exports] = [nameAt(at, "module"), nameAt(at, "exports")];
  const key = constantAt(at, "exports");
  program.body.locals.push(module.name, exports.name);
  program.exportedValue = { kind: "member", ...at, object: module, key };
  return [assignment(exports, objectAt(at, [])), assignment(module, objectAt(at, [entryOf(key, exports, at)]))];
}

function specifierOf(node: ts.Expression): string {
  return is<ts.StringLiteral>(node, "StringLiteral") ? node.text : "";
}

function exportName(node: ts.ModuleExportName): string {
  return "escapedText" in node ? textOf(node) : node.text;
}
