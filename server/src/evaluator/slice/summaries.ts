import { forEachChild, type SyntaxNode } from "../children";
import { CONSTRUCTOR } from "../syntax";
import { builtInAt, READING } from "./built-ins";
import { EVERYWHERE, type Interest, STRUCTURE } from "./interest";
import { type Binding, bindingOf, fieldKeyOf, inside, type Place, type Unit, writesOf } from "./places";

/** In nodes, which makes about twenty lines. */
export const SHORT = 150;

/** Whether a function's result is worked out. Otherwise it is unknown, whatever the arguments are. */
export function isWorthFollowing(unit: Unit, interest: Interest): boolean {
  if (unit.size <= SHORT || (interest & (EVERYWHERE | STRUCTURE)) === (EVERYWHERE | STRUCTURE)) return true;
  return (interest & STRUCTURE) !== 0 && mayReturnData(unit);
}

export function mayReturnData(unit: Unit): boolean {
  unit.returnsData ??= returnsData(unit, new Set());
  return unit.returnsData;
}

/** Whether it has, outside any `try`, a `throw` or a call to unknown code. */
export function mayThrow(unit: Unit, seen = new Set<Unit | SyntaxNode>()): boolean {
  if (seen.has(unit) || !unit.place) return false;
  seen.add(unit);
  return mayThrowAt({ ...unit.place, scope: unit.scope }, seen);
}

/** What is in `seen` does not count. */
export function mayThrowAt(place: Place, seen: Set<Unit | SyntaxNode>): boolean {
  const { node } = place;
  if (seen.has(node)) return false;
  if (node.kind === "throw") return true;
  if (node.kind === "call" && !builtInAt(place)) {
    const callee = functionNamed(inside(place, node.callee));
    if (!callee || mayThrow(callee, seen)) return true;
  }
  let found = false;
  forEachChild(node, (child) => {
    const isCaught = node.kind === "try" && node.handler !== undefined && child === node.body;
    if (child && !isCaught) found ||= mayThrowAt(inside(place, child), seen);
  });
  return found;
}

/** For an exit of a function. */
export function givesData(exit: Place, seen = new Set<Unit | Binding>()): boolean {
  return exit.node.kind === "return" && mayBeData(exit, exit.node.value, seen);
}

function returnsData(unit: Unit, seen: Set<Unit | Binding>): boolean {
  if (seen.has(unit)) return false;
  seen.add(unit);
  return unit.exits.some((exit) => givesData(exit, seen));
}

function mayBeData(parent: Place, node: SyntaxNode | undefined, seen: Set<Unit | Binding>): boolean {
  if (!node) return false;
  const place = inside(parent, node);
  switch (node.kind) {
    case "object":
    case "list":
    case "typed":
      return true;
    case "conditional":
      return mayBeData(place, node.yes, seen) || mayBeData(place, node.no, seen);
    case "binary":
      return mayBeData(place, node.left, seen) || mayBeData(place, node.right, seen);
    case "name": {
      const binding = bindingOf(place.scope, node.name);
      if (!binding || seen.has(binding)) return false;
      seen.add(binding);
      return assignedTo(binding).some((value) => mayBeData(value, value.node, seen));
    }
    case "call":
    case "operation": {
      const builtIn = builtInAt(place);
      if (builtIn) return !READING.has(builtIn.operation) && !/^(stringify|parse|get)$/.test(builtIn.operation);
      const callee = node.kind === "call" && functionNamed(inside(place, node.callee));
      return callee ? returnsData(callee, seen) : false;
    }
    default:
      return false;
  }
}

/** The function of this file that a name or `this.method` is declared as. */
function functionNamed(place: Place): Unit | undefined {
  const { node, scope } = place;
  const { units } = scope.unit.module;
  if (node.kind === "member" && node.object.kind === "name") {
    const owner = bindingOf(scope, node.object.name)?.receiverOf?.place?.node;
    const method = owner?.kind === "class" && owner.methods.get(fieldKeyOf(node, scope) ?? "");
    return method ? units.get(method) : undefined;
  }
  const [value] = valuesOf(place);
  return value && units.get(value.node);
}

/** What a name or `this.field` is assigned anywhere in its file. Any other expression stands for itself. */
export function valuesOf(place: Place): Place[] {
  const { node, scope } = place;
  const name = node.kind === "member" ? node.object : node;
  const named = name.kind === "name" ? bindingOf(scope, name.name) : undefined;
  const binding = node.kind === "member" ? named?.receiverOf?.fields.get(fieldKeyOf(node, scope) ?? "") : named;
  return binding ? assignedTo(binding) : [place];
}

function assignedTo(binding: Binding): Place[] {
  return writesOf(binding).flatMap(({ parent }) =>
    parent?.node.kind === "assign" ? inside(parent, parent.node.value) : [],
  );
}

/** Whether a loop, or a function other than the one that sets it up, assigns it or stores into it. */
export function isState(binding: Binding, stores: Place[]): boolean {
  const home = binding.scope.unit;
  const isElsewhere = ({ scope: { unit } }: Place): boolean =>
    unit !== home &&
    !(home.place?.node.kind === "class" && home.place.node.methods.get(CONSTRUCTOR) === unit.place?.node);
  const writes = writesOf(binding);
  const updates = [...writes.filter(({ parent }) => parent?.node.kind === "assign" && parent.node.operator), ...stores];
  return writes.some(isElsewhere) || stores.some(isElsewhere) || updates.some(isInLoop);
}

function isInLoop({ parent }: Place): boolean {
  const kind = parent?.node.kind;
  return parent !== undefined && kind !== "function" && (kind === "loop" || kind === "each" || isInLoop(parent));
}
