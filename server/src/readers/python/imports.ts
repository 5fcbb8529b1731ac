import type { Expression, ImportNode, Statement } from "../../evaluator/syntax";
import { isIntegrated } from "../../integrations";
import { assignment, NOTHING, nameAt } from "../nodes";
import { blockOf, type Context, declare, rangeOver, split, textOf } from "./context";
import type { Node } from "./parser";

export function lowerImport(context: Context, node: Node): Statement {
  if (node.broken) return NOTHING;
  const nodes = node.children.filter(({ name }) => name !== "(" && name !== ")");
  const keyword = nodes.findIndex(({ name }) => name === "import");
  const from = keyword > 0 ? joined(context, nodes.slice(1, keyword)) : undefined;
  const bindings = split(nodes.slice(keyword + 1), ",").map((group) => {
    const [path = group, alias] = split(group, "as");
    const name = joined(context, path);
    context.program.imports.push(from ?? name);
    if (isIntegrated(from ?? name) || name === "*" || (!alias && path.length > 1)) context.program.premises?.push(node);
    if (from !== undefined && name === "*") {
      context.program.reexports.unshift(from);
      return NOTHING;
    }
    const local = (alias ?? path)[0];
    const at = rangeOver([local]);
    // `import a.b` binds `a`, through which `a.b` is reached.
    if (from === undefined && !alias && path.length > 1) context.submodules.add(name);
    const imported: ImportNode =
      from === undefined
        ? { kind: "import", ...at, specifier: alias ? name : textOf(context, local) }
        : { kind: "import", ...at, specifier: from, name };
    return bind(context, textOf(context, local), imported);
  });
  return blockOf(bindings);
}

/** A name that the module reads and never binds may come from its last `import *`. */
export function starImports({ program, reads, module }: Context): Statement[] {
  const { reexports, language } = program;
  const specifier = reexports[0];
  if (specifier === undefined) return [];
  const names = [...reads].filter((name) => !module.locals.has(name) && !language.functions.has(name));
  const at = { start: 0, end: 0 };
  for (const name of names) module.locals.add(name);
  return names.map((name) => assignment(nameAt(at, name), { kind: "import", ...at, specifier, name }));
}

/** An `import *` may replace the data that earlier statements have named, which leaves that as a default. */
export function overridesOf(earlier: Statement[], specifiers: string[]): Statement[] {
  const at = { start: 0, end: 0 };
  const names = new Set(earlier.flatMap(dataNamedBy).filter((name) => /^[^_*]/.test(name)));
  return specifiers.flatMap((specifier) =>
    [...names].map((name) => {
      const left: ImportNode = { kind: "import", ...at, specifier, name };
      return assignment(nameAt(at, name), { kind: "binary", ...at, operator: "??", left, right: nameAt(at, name) });
    }),
  );
}

function dataNamedBy(statement: Statement): string[] {
  if (statement.kind === "block") return statement.body.flatMap(dataNamedBy);
  if (statement.kind === "if") return [statement.yes, statement.no ?? NOTHING].flatMap(dataNamedBy);
  const node = statement.kind === "expression" ? statement.value : undefined;
  if (node?.kind !== "assign" || node.target.kind !== "name") return [];
  const { name } = node.target;
  const { kind } = node.value;
  const isConstant = name === name.toUpperCase() && !["class", "function", "import"].includes(kind);
  return isConstant || ["constant", "object", "list"].includes(kind) ? [name] : [];
}

/** Every name of a module can be imported. One that it merely passes on is looked up only when it is asked for. */
export function exportsOf({ module }: Context, body: Statement[]): Map<string, Expression> {
  const at = { start: 0, end: 0 };
  const names = [...module.locals].filter((name) => !name.startsWith("*"));
  const exports = new Map<string, Expression>(names.map((name) => [name, nameAt(at, name)]));
  for (const statement of body.flatMap((each) => (each.kind === "block" ? each.body : each))) {
    const node = statement.kind === "expression" ? statement.value : undefined;
    if (node?.kind !== "assign" || node.target.kind !== "name" || !exports.has(node.target.name)) continue;
    exports.set(node.target.name, node.value.kind === "import" ? node.value : node.target);
  }
  return exports;
}

function bind(context: Context, local: string, imported: ImportNode): Statement {
  if (isIntegrated(imported.specifier)) context.packageNames.set(local, imported);
  return assignment(declare(context, imported, local), imported);
}

function joined(context: Context, nodes: Node[]): string {
  return nodes.map((node) => textOf(context, node)).join("");
}
