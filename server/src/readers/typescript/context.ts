import type ts from "typescript";
import type { Expression, NameNode, Pattern, Program, SdkType, Statement } from "../../values/evaluator/syntax";
import type { Range } from "../../values/value";
import { rangeOf } from "./outline";

/** The state of lowering one file to the neutral syntax. */
export interface Context {
  program: Program;
  text: string;
  /** Where the syntax errors start. */
  errors: number[];
  /** The SDK's exports by their local names, and the file's own names for types. */
  sdkNames: Map<string, string>;
  aliases: Map<string, ts.TypeNode>;
  /** The function being lowered: its names, `var`s included, and the SDK type that it returns. */
  function: { locals: string[]; returns?: SdkType };
}

export function range(context: Context, node: ts.Node): Range {
  return rangeOf(context.text, node);
}

export function nameAt({ start, end }: Range, name: string): NameNode {
  return { kind: "name", start, end, name };
}

export function constantAt({ start, end }: Range, value: string | number | boolean | null | undefined): Expression {
  return { kind: "constant", start, end, value };
}

export function otherAt({ start, end }: Range, parts: Expression[] = []): Expression {
  return { kind: "other", start, end, parts };
}

export function assignment(target: Pattern, value: Expression, end = value.end): Statement {
  return { kind: "expression", value: { kind: "assign", start: target.start, end, target, value } };
}
