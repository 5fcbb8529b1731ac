import type ts from "typescript";
import {
  type ClassNode,
  CONSTRUCTOR,
  type EntryNode,
  type Expression,
  type FunctionNode,
  type Parameter,
  type Statement,
} from "../../evaluator/syntax";
import type { Range } from "../../values/value";
import { assignment, constantAt, entryOf, lowerRun, nameAt, objectAt, otherAt, withType } from "../nodes";
import { type Context, range } from "./context";
import { lower, lowerKey } from "./expressions";
import { hasModifier, is } from "./parser";
import { lowerBinding } from "./patterns";
import { lowerStatements } from "./statements";
import { annotated, declareType } from "./types";

export function lowerFunction(context: Context, node: ts.FunctionLikeDeclaration, at: Range): FunctionNode {
  const outer = context.function;
  const self = is(node, "ArrowFunction") ? undefined : "this";
  const locals = self ? [self] : [];
  context.function = { locals, returns: node.type };
  const body: Statement[] = [];
  const parameters = node.parameters
    .filter(({ name }) => !is<ts.Identifier>(name, "Identifier") || name.escapedText !== "this")
    .map((parameter): Parameter => {
      const pattern = lowerBinding(context, parameter.name, locals, parameter.initializer);
      const type = declareType(context, pattern, parameter.type);
      if (type && pattern.kind === "name") body.push({ kind: "expression", value: withType(pattern, type) });
      return { pattern, rest: parameter.dotDotDotToken && "positional" };
    });
  if (is<ts.Block>(node.body, "Block"))
    for (const statement of lowerStatements(context, node.body.statements, locals)) body.push(statement);
  else if (node.body) body.push({ kind: "return", value: annotated(context, lower(context, node.body), node.type) });
  context.function = outer;
  const indirect = node.asteriskToken !== undefined || !node.body;
  return {
    kind: "function",
    start: at.start,
    end: at.end,
    parameters,
    self,
    body: { kind: "block", locals, body },
    indirect,
  };
}

export function lowerClass(context: Context, node: ts.ClassLikeDeclaration, at: Range): ClassNode {
  const parent = node.heritageClauses?.find(({ token }) => is({ kind: token } as ts.Node, "ExtendsKeyword"))?.types[0];
  const methods = new Map<string, FunctionNode>();
  const statics: EntryNode[] = [];
  const fields: Statement[] = [];
  let declared: ts.ConstructorDeclaration | undefined;
  const addMember = (member: ts.ClassElement): undefined => {
    if (is<ts.ConstructorDeclaration>(member, "Constructor") && member.body) declared = member;
    if (!member.name) return;
    const key = lowerKey(context, member.name);
    const value = memberValue(context, member);
    if (!value) return;
    if (hasModifier(member, "StaticKeyword"))
      statics.push(
        entryOf(
          key,
          value.kind === "function" && value.getter ? otherAt(value, [value]) : value,
          range(context, member),
        ),
      );
    else if (is(member, "PropertyDeclaration") || value.kind !== "function") fields.push(setField(key, value));
    else
      methods.set(key.kind === "constant" && !is(member, "SetAccessor") ? String(key.value) : `at ${key.start}`, value);
  };
  lowerRun(context.program, node.members, (member) => range(context, member), addMember);
  statics.push(...[node, ...node.members].flatMap((each) => decoratorsOf(context, each)));
  const construct = declared ? lowerFunction(context, declared, range(context, declared)) : passingConstructor(at);
  const { body } = construct.body;
  const afterSuper = body.findIndex(callsSuper) + 1;
  body.splice(afterSuper, 0, ...(declared ? parameterFields(context, declared) : []), ...fields);
  methods.set(CONSTRUCTOR, construct);
  return { kind: "class", ...at, base: parent && lower(context, parent), methods, statics: objectAt(at, statics) };
}

/** A decorator that is given an object may define something by it. It runs with the class, as a static member does. */
function decoratorsOf(context: Context, node: ts.Node): EntryNode[] {
  return ((node as ts.HasModifiers).modifiers ?? []).flatMap((modifier) => {
    const call = is<ts.Decorator>(modifier, "Decorator") ? modifier.expression : undefined;
    if (!call || !is<ts.CallExpression>(call, "CallExpression")) return [];
    if (!call.arguments.some((argument) => is(argument, "ObjectLiteralExpression"))) return [];
    const at = range(context, modifier);
    return entryOf(constantAt(at, "*decorator"), lower(context, call), at);
  });
}

function memberValue(context: Context, member: ts.ClassElement): Expression | undefined {
  if (is<ts.PropertyDeclaration>(member, "PropertyDeclaration")) {
    const value = member.initializer && annotated(context, lower(context, member.initializer), member.type);
    if (!value || value.kind === "function" || !hasModifier(member, "Decorator")) return value;
    // A decorator may inject another value.
    return { kind: "binary", start: value.start, end: value.end, operator: "??", left: otherAt(value), right: value };
  }
  const method = member as ts.MethodDeclaration;
  if (!method.body) return undefined;
  const isPrivate = hasModifier(method, "PrivateKeyword") || is(method.name, "PrivateIdentifier");
  return {
    ...lowerFunction(context, method, range(context, method)),
    getter: is(member, "GetAccessor"),
    private: isPrivate,
  };
}

function setField(key: Expression, value: Expression): Statement {
  return assignment({ kind: "member", start: key.start, end: key.end, object: nameAt(key, "this"), key }, value);
}

/** Parameters with a modifier are fields too. */
function parameterFields(context: Context, { parameters }: ts.ConstructorDeclaration): Statement[] {
  return parameters.flatMap(({ name, modifiers }) =>
    modifiers && is<ts.Identifier>(name, "Identifier") ? [setField(lowerKey(context, name), lower(context, name))] : [],
  );
}

function callsSuper(statement: Statement): boolean {
  const callee =
    statement.kind === "expression" && statement.value.kind === "call" ? statement.value.callee : undefined;
  return callee?.kind === "member" && callee.object.kind === "name" && callee.object.name === "super";
}

/** `constructor(...args) { super(...args); }` */
function passingConstructor(at: Range): FunctionNode {
  const args = nameAt(at, "*args");
  const callee: Expression = { kind: "member", ...at, object: nameAt(at, "super"), key: constantAt(at, CONSTRUCTOR) };
  const call: Expression = { kind: "call", ...at, callee, args: [{ kind: "spread", ...at, value: args }] };
  const body: FunctionNode["body"] = {
    kind: "block",
    locals: ["this", args.name],
    body: [{ kind: "expression", value: call }],
  };
  return { kind: "function", ...at, parameters: [{ pattern: args, rest: "positional" }], self: "this", body };
}
