import { nameOf, type SyntaxNode } from "../../evaluator/children";
import type { Operation } from "../../evaluator/language";
import type { CallNode } from "../../evaluator/syntax";
import type { Files } from "../../values/reading";
import { referencesOf } from "../bindings";
import { builtinOf, definitionOf, libraryNameOf } from "../definitions";
import { mayHaveKey } from "../expressions";
import type { ProgramNode } from "../places";
import { endAt, type Move, onTo } from "./moves";
import { ANY, below, changedKeyOf, type Path, PRESENCE, RESULT } from "./path";
import { store, storeIn } from "./stores";

/** A built-in operation as it is written. A method's receiver is its first operand. */
export interface Use {
  place: ProgramNode;
  operation: Operation | undefined;
  operands: SyntaxNode[];
}

/** Of the calls that change nothing, these have no result that code could act on. */
const PRINTS = /^(log|debug|info|warn|warning|error|exception|critical|trace|p?print|display)$/;

const SETS_FIELD = /^(setattr|delattr|object\.__setattr__|Reflect\.set|(Object|Reflect)\.defineProperty)$/;

export function useOf(place: ProgramNode<CallNode>): Use {
  const { callee, args, keywords } = place.node;
  const given = keywords ? [...args, keywords] : args;
  const operation = builtinOf(place);
  if (operation || callee.kind !== "member") return { place, operation, operands: given };
  return {
    place,
    operation: place.program.language.methods.get(nameOf(callee) ?? ""),
    operands: [callee.object, ...given],
  };
}

export function passToBuiltin(use: Use, given: SyntaxNode, path: Path, files: Files): Move[] {
  return movesThrough(use, given, path, files) ?? endAt(use.place, path);
}

/** Whether a call sets a field of its first argument by name, or calls a method that it picks by a computed name. */
export function changesByName({ program, node }: ProgramNode, key: Path[number] | undefined): boolean {
  const name = node.kind === "call" && typeof key === "string" ? node.args[1] : undefined;
  if (node.kind !== "call" || !name) return false;
  if (SETS_FIELD.test(libraryNameOf({ program, node: node.callee }) ?? ""))
    return name.kind !== "constant" || name.value === key;
  const isCalled = referencesOf(program)
    .parentsOf(node)
    .some((parent) => parent.kind === "call" && parent.callee === node);
  return isCalled && name.kind !== "constant" && builtinOf({ program, node }) === "get";
}

function movesThrough(
  { place, operation, operands }: Use,
  given: SyntaxNode,
  path: Path,
  files: Files,
): Move[] | undefined {
  const { program, node } = place;
  const [first, second] = operands.map((operand) => ({ program, node: operand }));
  if (node.kind === "call" && given === node.args[0] && changesByName(place, path[0]))
    return endAt(place, path, "writes");
  const isList = given === first?.node && path[0] === ANY;
  const hasSameItems = isList && path[1] !== PRESENCE;
  switch (operation) {
    case "inspect":
      return node.kind === "call" && PRINTS.test(nameOf(node.callee) ?? "") ? endAt(place, path, "logs") : undefined;
    case "identity":
    case "last":
    case "copy":
    case "deepCopy":
    case "toList":
    case "concat":
      return onTo(place, path);
    case "toObject": {
      const key = changedKeyOf(path);
      const hasRival = operands.some(
        (other) => key && other !== given && mayHaveKey({ program, node: other }, key, files),
      );
      return hasRival || path[0] === ANY ? undefined : onTo(place, path);
    }
    case "stringify":
    case "recode":
      return onTo(place, []);
    case "push":
    case "extend":
      if (isList) return [];
      return first && first.node !== given
        ? storeIn(first, operation === "push" && given.kind !== "spread" ? [ANY, ...path] : path, files)
        : undefined;
    case "length":
    case "truth":
      return path.length > 0 && path[1] !== PRESENCE ? [] : undefined;
    case "get":
      return given === first?.node && second?.node.kind === "constant"
        ? onTo(place, below(path, String(second.node.value)))
        : undefined;
    case "slice":
      return hasSameItems ? onTo(place, path) : undefined;
    case "at":
    case "first":
      return hasSameItems ? onTo(place, path.slice(1)) : undefined;
    case "map":
    case "filter":
    case "find":
    case "some":
    case "forEach": {
      if (operation === "map" && given === second?.node && path[0] === RESULT)
        return onTo(place, [ANY, ...path.slice(1)]);
      const callback = isList && second ? definitionOf(second, files) : undefined;
      const [item, ...more] = callback?.node.kind === "function" ? callback.node.parameters : [];
      if (!callback || !item || item.rest || more.length > 1) return undefined;
      const result = operation === "filter" ? path : operation === "find" ? path.slice(1) : undefined;
      return [
        ...store({ program: callback.program, node: item.pattern }, path.slice(1), files),
        ...onTo(place, result),
      ];
    }
    default:
      return undefined;
  }
}
