import type { SyntaxNode } from "../../evaluator/children";
import { isTargetOf } from "../../evaluator/children";
import type { BinaryNode, CallNode, ClassNode, MemberNode, ObjectNode } from "../../evaluator/syntax";
import type { Files } from "../../values/reading";
import { ancestorsOf, referencesOf } from "../bindings";
import { calleeOf } from "../definitions";
import { mayHaveKey } from "../expressions";
import type { ProgramNode } from "../places";
import { passToBuiltin, useOf } from "./builtins";
import { passToCall } from "./calls";
import { endAt, type Move, onTo, type Surroundings } from "./moves";
import { ANY, below, changedKeyOf, keyOf, type Path, PRESENCE, RESULT } from "./path";
import { store, storeInField, toReceivers } from "./stores";

/** What the code right around an expression does with a part of its value. */
export function movesFrom(place: ProgramNode, path: Path, surroundings: Surroundings): Move[] {
  return referencesOf(place.program)
    .parentsOf(place.node)
    .flatMap((parent) => step(place, parent, path, surroundings) ?? endAt(place, path));
}

/** Undefined for a use that is not understood. */
function step(place: ProgramNode, parent: SyntaxNode, path: Path, surroundings: Surroundings): Move[] | undefined {
  const { program, node } = place;
  const { files } = surroundings;
  const outer = { program, node: parent };
  const isOverwritten = isTargetOf(node, parent) && !(parent.kind === "assign" && parent.operator);
  if (isOverwritten) return path.length === 0 ? endAt(place, path, "writes") : [];
  switch (parent.kind) {
    case "expression":
      return [];
    case "typed":
    case "spread":
      return onTo(outer, path);
    case "entry":
      return parent.value === node ? onTo(outer, [keyOf(parent) ?? ANY, ...path]) : undefined;
    case "object":
      return intoObject({ program, node: parent }, node, path, files);
    case "class":
      return intoClass({ program, node: parent }, node, path, files);
    case "list":
      return onTo(outer, node.kind === "spread" ? path : [ANY, ...path]);
    case "template":
      return onTo(outer, []);
    case "conditional":
      return parent.test === node ? test(place, path) : onTo(outer, path);
    case "if":
    case "loop":
    case "not":
      return test(place, path);
    case "binary":
      return throughOperator({ program, node: parent }, node, path);
    case "member":
      return parent.object === node ? intoMember({ program, node: parent }, path, surroundings) : undefined;
    case "assign":
      if (parent.operator && path[0] !== ANY) return undefined;
      return [
        ...store({ program, node: parent.target }, path, files),
        ...(path[0] === PRESENCE ? [] : onTo(outer, path)),
      ];
    case "default":
      return store({ program, node: parent.pattern }, path, files);
    case "each":
      return path[0] === ANY ? store({ program, node: parent.target }, path.slice(1), files) : undefined;
    case "return": {
      const owner = ancestorsOf(parent, referencesOf(program)).find((each) => each.kind === "function");
      return owner && !owner.indirect ? onTo({ program, node: owner }, [RESULT, ...path]) : undefined;
    }
    case "call":
      if (parent.callee !== node) return passToCall({ program, node: parent }, node, path, surroundings);
      return path[0] === RESULT ? onTo(outer, path.slice(1)) : undefined;
    case "operation":
      return passToBuiltin({ place: outer, operation: parent.name, operands: parent.args }, node, path, files);
    default:
      return undefined;
  }
}

/** A key that comes or goes would hide or uncover another entry's. A later entry with the key replaces the part. */
function intoObject(object: ProgramNode<ObjectNode>, entry: SyntaxNode, path: Path, files: Files): Move[] {
  const {
    program,
    node: { entries },
  } = object;
  const key = changedKeyOf(path);
  const rival =
    key === undefined ? undefined : entries.find((node) => node !== entry && mayHaveKey({ program, node }, key, files));
  const last = entries.findLast(
    (each) => each === entry || (each.kind === "entry" && keyOf(each) === path[0] && path.length > 0),
  );
  if (last && last !== entry) return endAt({ program, node: last }, path, "writes");
  const values = entries.map(({ value }) => value);
  return [
    ...(rival ? endAt({ program, node: rival }, path, "writes") : []),
    ...onTo(object, path),
    ...toReceivers(program, values, path),
  ];
}

function intoClass(owner: ProgramNode<ClassNode>, member: SyntaxNode, path: Path, files: Files): Move[] | undefined {
  const [key, ...rest] = path;
  if (member === owner.node.base) return onTo(owner, path);
  if (member === owner.node.statics && typeof key === "string") return storeInField(owner, key, rest, files);
  const [name, method] = [...owner.node.methods].find(([, each]) => each === member) ?? [];
  return name === undefined ? undefined : storeInField(owner, name, method?.getter ? rest : path, files);
}

function intoMember(member: ProgramNode<MemberNode>, path: Path, { files, isSink }: Surroundings): Move[] | undefined {
  const { program, node } = member;
  const [call] = referencesOf(program).parentsOf(node);
  const key = keyOf(node);
  if (call?.kind === "call" && call.callee === node && !(path[0] === key && path[1] === RESULT))
    // A method of the project's own reads its fields by name, which is followed apart.
    return isSink({ program, node: call }) || (typeof path[0] === "string" && isMethod({ program, node: call }, files))
      ? []
      : passToBuiltin(useOf({ program, node: call }), node.object, path, files);
  return key === "length" && path[0] === ANY ? test(member, path) : onTo(member, below(path, key));
}

function throughOperator(binary: ProgramNode<BinaryNode>, operand: SyntaxNode, path: Path): Move[] | undefined {
  const { operator, left, right } = binary.node;
  if (operator === "and" || operator === "or" || operator === "??")
    return [...(operand === left ? test(binary, path) : []), ...onTo(binary, path)];
  if (operator === "+" && path[0] === ANY) return onTo(binary, path);
  const isNullTest = (operator === "==" || operator === "~=") && (operand === left ? right : left).kind === "constant";
  return isNullTest ? test(binary, path) : undefined;
}

/** Whether a value is there, or how long it is, does not depend on a part deep inside it. */
function test(place: ProgramNode, path: Path): Move[] {
  return path.length === 0 || path[1] === PRESENCE ? endAt(place, []) : [];
}

function isMethod(call: ProgramNode<CallNode>, files: Files): boolean {
  const callee = calleeOf(call, files);
  return callee !== undefined && referencesOf(callee.program).parentsOf(callee.node)[0]?.kind === "class";
}
