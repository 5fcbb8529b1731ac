import { forEachChild, nameOf, type SyntaxNode } from "../children";
import type { ClassNode, MemberNode } from "../syntax";
import { type AccessPath, ANY_KEY, accessBy } from "./access-path";
import { demandStore } from "./backward";
import { type BuiltIn, builtInAt, CALLING_BACK, changesOwner, MUTATING, READING } from "./built-ins";
import { asProse, CALLERS, ESCAPES, EXACT, type Interest, SENDS, STATE, STRUCTURE, USES, VALUE } from "./interest";
import { bindingOf, fieldKeyOf, inside, isTarget, type Place, variableOf } from "./places";
import type { Slicer } from "./slicer";

/**
 * A value that is followed from where it is made to where it may be changed, handed over or used. It is data when its
 * interest has `VALUE`, a function when it has `CALLERS`, and otherwise a reply.
 */
export interface Tracked {
  interest: Interest;
  /** Where it lies inside the value at hand. */
  path: AccessPath;
  /** The depth of the outermost unit that can see it. What a deeper unit does to it is a side effect of that unit. */
  depth: number;
}

/** Puts the statement in which the value was met into the slice. */
type Need = () => void;

const PASSING_OPERATORS = new Set(["and", "or", "??", "+", "|"]);

/** Follows the value of an expression up through the expressions around it. */
export function track(slicer: Slicer, origin: Place, start: Tracked): void {
  const need = (): void => slicer.needUse(origin, start);
  let tracked: Tracked | undefined = start;
  for (let place = origin; tracked && place.parent; ) {
    const { parent } = place;
    const call: Place | undefined = tracked.interest & CALLERS ? undefined : methodCallOn(place);
    slicer.budget.spend(0.2);
    tracked = call ? throughCall(slicer, call, place, tracked, need) : through(slicer, parent, place, tracked, need);
    place = call ?? parent;
  }
}

/** Follows a value into the names of a pattern, or into the object that it is stored in. */
export function trackInto(slicer: Slicer, target: Place, tracked: Tracked, need: Need): void {
  const { node, scope } = target;
  if (node.kind === "name") {
    const binding = bindingOf(scope, node.name);
    if (binding) slicer.trackBinding(binding, tracked);
    else need();
  } else if (node.kind === "member") {
    need();
    trackHolder(slicer, target, tracked);
  } else if (node.kind === "fields") {
    for (const { key, pattern } of node.fields) {
      const at = inside(target, pattern);
      const part = memberOf(slicer, tracked, key);
      if (part) trackInto(slicer, at, part, need);
      else if (tracked.interest & USES && tracked.path.first === undefined) slicer.demandAt(at, VALUE, slicer.whole);
    }
    if (node.rest) trackInto(slicer, inside(target, node.rest), tracked, need);
  } else if (node.kind === "default") trackInto(slicer, inside(target, node.pattern), tracked, need);
  else forEachChild(node, (child) => child && trackInto(slicer, inside(target, child), tracked, need));
}

/** Gives the value as it lies in the parent's, or undefined when it gets no further. */
function through(slicer: Slicer, parent: Place, place: Place, tracked: Tracked, need: Need): Tracked | undefined {
  const { node } = parent;
  const { interest, path } = tracked;
  switch (node.kind) {
    case "object":
    case "list":
    case "spread":
    case "typed":
      return tracked;
    case "member":
      if (node.object === place.node) return throughMember(slicer, parent as Place<MemberNode>, tracked, need);
      break;
    case "entry": {
      if (node.value !== place.node) break;
      const key = accessBy(node.key);
      if (typeof key !== "string") return { ...tracked, path: slicer.whole };
      if (interest & CALLERS || !(interest & USES) || !slicer.question.proseKeys.has(key))
        return { ...tracked, path: path.after(key) };
      // It has become part of a message, and the uses of that message are not its own.
      need();
      return interest & VALUE ? { ...tracked, interest: interest & ~USES, path: path.after(key) } : undefined;
    }
    case "conditional":
      if (node.test !== place.node) return tracked;
      break;
    case "binary":
      if (PASSING_OPERATORS.has(node.operator)) return tracked;
      break;
    case "call":
    case "operation":
      return throughCall(slicer, parent, place, tracked, need);
    case "assign":
    case "each":
    case "default": {
      const target = inside(parent, node.kind === "default" ? node.pattern : node.target);
      if (target.node === place.node && node.kind !== "assign") break;
      target.scope = parent.scope.unit.module.targets.get(parent)?.scope ?? target.scope;
      if (interest & USES && !(interest & CALLERS)) need();
      trackInto(slicer, target, tracked, need);
      return node.kind === "assign" && parent.parent?.node.kind !== "expression" ? tracked : undefined;
    }
    case "return":
      need();
      slicer.calls.trackResult(parent.scope.unit, tracked);
      return undefined;
    case "class":
      return throughClass(slicer, parent as Place<ClassNode>, place.node, tracked, need);
  }
  if (interest & USES) need();
  return undefined;
}

function throughMember(slicer: Slicer, member: Place<MemberNode>, tracked: Tracked, need: Need): Tracked | undefined {
  const { interest, path } = tracked;
  const { node, parent } = member;
  const key = accessBy(node.key);
  if (!leadsTo(key, path)) return undefined;
  if (isTarget(member)) {
    const isProse = path.first === undefined && typeof key === "string" && slicer.question.proseKeys.has(key);
    need();
    demandStore(
      slicer,
      member,
      isProse ? asProse(interest & EXACT, key === slicer.question.tracedKey) : interest & EXACT,
      key === undefined ? path : path.rest,
    );
    return undefined;
  }
  if (interest & VALUE && changesOwner(member.scope.unit.module.program, key)) need();
  // The text of an HTTP response is the reply again once it is parsed.
  if (parent && builtInAt(parent)?.operation === "parse") return tracked;
  const part = memberOf(slicer, tracked, node.key);
  if (interest & USES && !(interest & CALLERS) && !(part && part.interest & USES)) {
    need();
    // A name for the scalar still tells where it came from.
    if (parent?.node.kind === "assign") slicer.demandAt(inside(parent, parent.node.target), VALUE, slicer.whole);
  }
  return part;
}

function memberOf({ question, whole }: Slicer, tracked: Tracked, keyNode: SyntaxNode): Tracked | undefined {
  const { interest, path } = tracked;
  const key = accessBy(keyNode);
  if (!leadsTo(key, path)) return undefined;
  if (key === undefined) return tracked;
  if (path.first !== undefined) return { ...tracked, path: key === ANY_KEY ? whole : path.rest };
  if (key === ANY_KEY || interest & CALLERS || !question.scalarKeys.has(key)) return tracked;
  // A schema may have a property of that name, so writes to it are still sought.
  return interest & VALUE ? { ...tracked, interest: interest & ~(ESCAPES | USES | STRUCTURE) } : undefined;
}

function leadsTo(key: ReturnType<typeof accessBy>, { first }: AccessPath): boolean {
  return typeof key !== "string" || first === undefined || first === ANY_KEY || first === key;
}

/** From a method, a static member or a base to the class. */
function throughClass(
  slicer: Slicer,
  place: Place<ClassNode>,
  part: SyntaxNode,
  tracked: Tracked,
  need: Need,
): Tracked | undefined {
  const { node } = place;
  if (part === node.base) {
    need();
    return tracked;
  }
  const method = [...node.methods].find(([, each]) => each === part)?.[0];
  const path = method === undefined ? tracked.path : tracked.path.after(method);
  if (typeof path.first === "string") slicer.classes.trackField(path.first, { ...tracked, path: path.rest });
  // What a method does to its receiver is found where the instance is used.
  return tracked.interest & CALLERS && tracked.depth >= slicer.unitOf(place).depth ? undefined : { ...tracked, path };
}

/** Whatever the expression is read from now holds the value. */
function trackHolder(slicer: Slicer, holder: Place, tracked: Tracked): void {
  const { node, scope } = holder;
  if (node.kind === "name") {
    const binding = variableOf(scope, node.name);
    if (binding.receiverOf) return;
    slicer.demandBinding(binding, VALUE | STATE, tracked.path.keys(1));
    slicer.trackBinding(binding, tracked);
  } else if (node.kind === "member") {
    const key = accessBy(node.key);
    const field = fieldKeyOf(node, scope);
    const path = key === undefined ? tracked.path : typeof key === "string" ? tracked.path.after(key) : slicer.whole;
    if (field === undefined) trackHolder(slicer, inside(holder, node.object), { ...tracked, path });
    else {
      slicer.classes.demandField(field, VALUE | STATE, tracked.path.keys(1));
      slicer.classes.trackField(field, tracked);
    }
  } else if (node.kind === "call" && node.callee.kind === "member")
    trackHolder(slicer, inside(holder, node.callee.object), { ...tracked, path: slicer.whole });
}

/** `input` is the callee, its receiver or an argument. */
function throughCall(slicer: Slicer, call: Place, input: Place, tracked: Tracked, need: Need): Tracked | undefined {
  const { node } = call;
  const { interest } = tracked;
  if (interest & SENDS && node.kind === "call") slicer.addRoot(call, "request");
  if (node.kind === "call" && node.callee === input.node) {
    if (!(interest & CALLERS)) return undefined;
    need();
    // A class is called for an instance, which has the method.
    return tracked.path.first === undefined ? undefined : tracked;
  }
  const isArgument = input.parent?.node === node;
  const handOver = (): void => {
    if (interest & (ESCAPES | USES)) need();
    if (isArgument && interest & (ESCAPES | USES | STRUCTURE))
      slicer.calls.trackArgument(call, input.node, tracked, need);
  };
  const builtIn = builtInAt(call);
  if (builtIn) {
    if (node.kind === "call" && builtIn.args !== node.args)
      slicer.imports.ifMethodExists(nameOf(node.callee), handOver);
    return throughBuiltIn(slicer, call, builtIn, input.node, tracked, need);
  }
  handOver();
  // A method of a reply, or of a client that is given the command, gives the reply again.
  const isMethod = node.kind === "call" && node.callee.kind === "member" && !fieldKeyOf(node.callee, call.scope);
  return isMethod && !(interest & (VALUE | CALLERS)) ? tracked : undefined;
}

function throughBuiltIn(
  slicer: Slicer,
  call: Place,
  { operation, args: [subject, second] }: BuiltIn,
  input: SyntaxNode,
  tracked: Tracked,
  need: Need,
): Tracked | undefined {
  const { interest } = tracked;
  const anywhere = interest & CALLERS ? tracked : { ...tracked, path: slicer.whole };
  if (interest & USES) need();
  if (operation === "get" && input === subject && second) return memberOf(slicer, tracked, second);
  if (MUTATING.has(operation) && subject) {
    need();
    if (input === subject) demandStore(slicer, call, interest & EXACT, tracked.path);
    else trackHolder(slicer, inside(call, subject), anywhere);
  }
  if (CALLING_BACK.has(operation) && second && input !== second) slicer.calls.trackItems(call, second, anywhere, need);
  if (operation === "stringify")
    return call.parent && builtInAt(call.parent)?.operation === "parse" ? anywhere : undefined;
  return !READING.has(operation) || (operation === "toText" && !(interest & VALUE)) ? anywhere : undefined;
}

function methodCallOn(receiver: Place): Place | undefined {
  const member = receiver.parent;
  const call = member && isObjectOf(member, receiver) ? member.parent : undefined;
  return call?.node.kind === "call" && call.node.callee === member?.node ? call : undefined;
}

function isObjectOf({ node }: Place, part: Place): boolean {
  return node.kind === "member" && node.object === part.node;
}

/** Whether a reference is where `a.b = …` or `a.b.push(…)` starts. */
export function isStore(reference: Place): boolean {
  let place = reference;
  while (place.parent && isObjectOf(place.parent, place)) place = place.parent;
  const call = place.parent?.node.kind === "call" ? place.parent : undefined;
  const builtIn = call && builtInAt(call);
  if (!builtIn) return place !== reference && isTarget(place);
  const isSubject = builtIn.args[0] === place.node || (call.node.kind === "call" && call.node.callee === place.node);
  return isSubject && MUTATING.has(builtIn.operation);
}
