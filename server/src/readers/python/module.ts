import type { Language } from "../../evaluator/language";
import type { Expression, Program, Statement } from "../../evaluator/syntax";
import type { Source } from "../../values/source";
import { constantAt, nameAt } from "../nodes";
import { blockOf, type Context, child, type Scope, textOf } from "./context";
import { recordTypesOf } from "./declarations";
import { exportsOf, overridesOf, starImports } from "./imports";
import type { Node } from "./parser";
import { lowerEach, lowerStatement } from "./statements";

/** `text` is what was parsed. */
export function lowerModule(statements: Node[], text: string, source: Source, language: Language): Program {
  const body: Program["body"] = { kind: "block", locals: [], body: [] };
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
  const module: Scope = { locals: new Set() };
  const context: Context = {
    hiddenNames: { count: 0 },
    program,
    text,
    packageNames: new Map(),
    aliases: new Map(),
    submodules: new Set(),
    reads: new Set(),
    module,
    scope: module,
  };
  const lowered: Statement[] = [];
  lowerEach(context, statements, (node) => {
    const known = program.reexports.length;
    const statement = lowerStatement(context, node);
    const stars = program.reexports.slice(0, program.reexports.length - known).reverse();
    lowered.push(stars.length > 0 ? blockOf([statement, ...overridesOf(lowered, stars)]) : statement);
    return statement;
  });
  program.exports = exportsOf(context, lowered);
  body.body = [...starImports(context), ...lowered];
  body.locals = [...module.locals];
  program.words = () => wordsOf(context, statements);
  program.recordTypes = () => recordTypesOf(context, statements);
  return program;
}

function wordsOf(context: Context, nodes: Node[]): Expression[] {
  return nodes.flatMap((node) => {
    const { name, children } = node;
    if (name === "String") return constantAt(node, textOf(context, node));
    if (name === "VariableName") return nameAt(node, textOf(context, node));
    // What only declares a name does not read it.
    if (name === "ImportStatement" || name === "ScopeStatement") return [];
    const declares = name.endsWith("Definition") || (name === "AssignStatement" && children[1]?.name === "TypeDef");
    const declared = declares ? child(node, "VariableName") : undefined;
    return wordsOf(
      context,
      children.filter((each) => each !== declared),
    );
  });
}
