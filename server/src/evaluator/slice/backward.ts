import { forEachChild, nameOf, type SyntaxNode } from "../children";
import { type CallNode, CONSTRUCTOR, type FunctionNode, type ImportNode, type ObjectNode } from "../syntax";
import { type AccessPath, ANY_KEY, accessBy } from "./access-path";
import { type BuiltIn, builtInAt, CALLING_BACK, READING } from "./built-ins";
import { ARGUMENTS, asOperand, asProse, CONDITION, type Interest, SCHEMA, STRUCTURE, VALUE } from "./interest";
import { fieldKeyOf, inside, type Place, variableOf } from "./places";
import type { Slicer } from "./slicer";

/** Asks for the part of an expression's value at a path, and so for all that it is computed from. */
export function demand(slicer: Slicer, place: Place, interest: Interest, path: AccessPath): void {
  const { node, scope } = place;
  const { whole } = slicer;
  const part = (child: SyntaxNode, wanted = interest, at = path): void => {
    if (child.kind !== "constant") demand(slicer, inside(place, child), wanted, at);
  };
  const isAsked = interest !== 0 || path.hasCall;
  const isCompound =
    node.kind === "call" || node.kind === "operation" || node.kind === "binary" || node.kind === "member";
  if (isCompound && slicer.expressions.add(node, interest, path) === undefined) return;
  slicer.budget.spend(1);
  switch (node.kind) {
    case "name": {
      const binding = isAsked ? variableOf(scope, node.name) : undefined;
      if (
        binding?.receiverOf &&
        node.name === "super" &&
        path.first === CONSTRUCTOR &&
        typeof path.rest.first === "object"
      )
        slicer.classes.demandInherited(binding.receiverOf, path.rest.first);
      else if (binding?.receiverOf) slicer.classes.demand(binding.receiverOf, interest, path);
      else if (binding) slicer.demandBinding(binding, interest, path);
      return;
    }
    case "member": {
      const access = accessBy(node.key);
      part(node.key, asOperand(interest), whole);
      // Which of the members a computed key picks is seldom known, and then neither is the function that is called.
      if (access === ANY_KEY) part(node.object, interest, whole);
      if (access === undefined) part(node.object);
      else if (access !== ANY_KEY || typeof path.first === "string") part(node.object, interest, path.after(access));
      if (access === "length" && fieldKeyOf(node, scope) === undefined) part(node.object, asOperand(interest), whole);
      return;
    }
    case "object":
      demandEntries(slicer, place as Place<ObjectNode>, interest, path);
      if (interest & VALUE) slicer.trackLiteral(place, interest, path);
      return;
    case "list":
      for (const item of node.items) part(item, interest, path.first === ANY_KEY ? path.rest : path);
      if (interest & VALUE) slicer.trackLiteral(place, interest, path);
      return;
    case "call":
    case "operation":
      demandCall(slicer, place, interest, path);
      return;
    case "function":
      if (typeof path.first === "object") slicer.calls.link(path.first, slicer.unitOf(place), interest, path.rest);
      return;
    case "class":
      if (isAsked) slicer.classes.demand(slicer.unitOf(place), interest, path);
      return;
    case "import":
      if (isAsked) slicer.imports.demand(place as Place<ImportNode>, interest, path);
      return;
    case "conditional":
      part(node.test, CONDITION, whole);
      part(node.yes);
      part(node.no);
      return;
    case "binary": {
      const isChoice = node.operator === "and" || node.operator === "or" || node.operator === "??";
      if (isChoice) part(node.left, CONDITION, whole);
      const passesOn = isChoice || node.operator === "+" || node.operator === "|";
      for (const side of [node.left, node.right])
        part(side, passesOn ? interest : asOperand(interest), passesOn ? path : whole);
      return;
    }
    case "assign":
      part(node.value);
      if (node.operator) part(node.target);
      else if (node.target.kind === "member") part(node.target, 0, whole);
      return;
    case "typed":
    case "spread":
      part(node.value);
      return;
    default:
      forEachChild(node, (child) => child && part(child, asOperand(interest), whole));
  }
}

/** Asks for what a definition gives a name. The name may stand deep in a pattern. */
export function demandDefinition(slicer: Slicer, target: Place, interest: Interest, path: AccessPath): void {
  const { parent } = target;
  if (!parent) return;
  const { node } = parent;
  switch (node.kind) {
    case "assign":
    case "each":
      slicer.statements.add(parent);
      if (node.kind === "assign" && node.operator) slicer.demandAt(target, interest, path);
      demand(slicer, inside(parent, node.kind === "each" ? node.list : node.value), interest, path);
      return;
    case "delete":
      slicer.statements.add(parent);
      return;
    case "function":
      slicer.calls.demandParameter(slicer.unitOf(parent), indexOfParameter(node, target), interest, path);
      return;
    case "default":
      demand(slicer, inside(parent, node.value), interest, path);
      demandDefinition(slicer, parent, interest, path);
      return;
    case "fields": {
      const key = node.fields.find(({ pattern }) => pattern === target.node)?.key;
      const access = key && accessBy(key);
      if (key) demand(slicer, inside(parent, key), asOperand(interest), slicer.whole);
      if (typeof access !== "string" && key) demandDefinition(slicer, parent, interest, slicer.whole);
      demandDefinition(slicer, parent, interest, access ? path.after(access) : path);
      return;
    }
    default:
      demandDefinition(slicer, parent, interest, path);
  }
}

export function demandEntries(slicer: Slicer, place: Place<ObjectNode>, interest: Interest, path: AccessPath): void {
  const { first, rest } = path;
  slicer.budget.spend(place.node.entries.length / 20);
  for (const entry of place.node.entries) {
    const at = inside(place, entry);
    if (entry.kind === "spread") {
      demand(slicer, at, interest, path);
      continue;
    }
    const key = entry.key.kind === "constant" ? String(entry.key.value) : undefined;
    if (key === undefined) demand(slicer, inside(at, entry.key), asOperand(interest), slicer.whole);
    if (typeof first === "object" || (typeof first === "string" && key !== undefined && key !== first)) continue;
    const { proseKeys, schemaKeys, tracedKey } = slicer.question;
    const isProse = first === undefined && !(interest & SCHEMA) && proseKeys.has(key ?? "");
    const own = interest & STRUCTURE && schemaKeys.has(key ?? "") ? interest | SCHEMA : interest;
    const { value } = entry;
    if (value.kind === "constant") continue;
    if (value.kind === "function" && value.self) slicer.bindReceiver(slicer.unitOf(inside(at, value)), place);
    const getter = value.kind === "other" && interest & STRUCTURE ? value.parts[0] : undefined;
    if (getter?.kind === "function" && getter.getter)
      slicer.calls.demandResult(slicer.unitOf(inside(at, getter)), interest, rest);
    demand(slicer, inside(at, value), isProse ? asProse(interest, key === tracedKey) : own, rest);
  }
}

export function demandArguments(slicer: Slicer, place: Place<CallNode>, interest: Interest): void {
  const { args, keywords } = place.node;
  const options = slicer.roots.get(place.node)?.find(({ sign }) => sign.options)?.sign.options;
  const ofProse = slicer.question.forSending ? interest : asProse(interest, false);
  for (const input of inputsOf(place, args)) {
    if (!options || input.node.kind !== "object" || input.node !== (keywords ?? args[0]))
      demand(slicer, input, interest, slicer.whole);
    else {
      for (const key of options.exact) demand(slicer, input, interest, slicer.whole.after(key));
      for (const key of options.prose ?? []) demand(slicer, input, ofProse, slicer.whole.after(key));
    }
  }
  for (const { callbackOf } of interest & STRUCTURE ? slicer.question.integrations : []) {
    const callback = callbackOf?.(place.node);
    if (callback)
      demand(slicer, inside(place, callback), interest, slicer.whole.after(slicer.calls.callbackSiteAt(place)));
  }
}

function demandCall(slicer: Slicer, place: Place, interest: Interest, path: AccessPath): void {
  const { node } = place;
  const builtIn = builtInAt(place);
  if (builtIn) demandBuiltIn(slicer, place, builtIn, interest, path);
  if (node.kind !== "call") return;
  slicer.noteCall(place);
  if (interest & VALUE && slicer.question.integrations.some(({ builds }) => builds?.has(nameOf(node.callee) ?? "")))
    slicer.trackLiteral(place, interest, path);
  const callee = inside(place, node.callee);
  const demandCallee = (wanted: Interest, result: AccessPath): void =>
    demand(slicer, callee, wanted, result.after(slicer.calls.siteAt(place)));
  const isMethod = node.callee.kind === "member" && !(builtIn && builtIn.args === node.args);
  // What is done to the result matters only to a function of the project's own.
  if (isMethod) slicer.imports.ifMethodExists(nameOf(node.callee), () => demandCallee(interest, path));
  if (builtIn) {
    if (!isMethod) demandCallee(0, slicer.whole);
    return;
  }
  demandCallee(interest, isMethod ? slicer.whole : path);
  demandArguments(slicer, place as Place<CallNode>, interest & ARGUMENTS ? CONDITION : 0);
}

function demandBuiltIn(slicer: Slicer, place: Place, builtIn: BuiltIn, interest: Interest, path: AccessPath): void {
  const { operation, args } = builtIn;
  const { whole } = slicer;
  const inputs = inputsOf(place, args);
  const [subject, second] = inputs;
  const key = operation === "get" && second ? accessBy(second.node) : undefined;
  const isRead = READING.has(operation);
  // A text in JSON is a body only as the argument of a call, which then asks for it exactly.
  const wanted = isRead || (operation === "stringify" && !(interest & ARGUMENTS)) ? asOperand(interest) : interest;
  for (const input of inputs) {
    const isOwner = input === subject && typeof key === "string";
    // What `any(…)` or logging makes of a computed list is unknown in any case.
    demand(
      slicer,
      input,
      operation === "inspect" && input.node.kind === "operation" ? 0 : wanted,
      isOwner ? path.after(key) : whole,
    );
    if (!isOwner && !isRead && path !== whole)
      demand(
        slicer,
        input,
        wanted,
        input === subject && /^(values|entries|get)$/.test(operation) ? path.after(ANY_KEY) : path,
      );
  }
  if (subject && second && CALLING_BACK.has(operation)) {
    const site = slicer.calls.callbackSiteAt(place);
    const isTest = operation === "filter" || operation === "find" || operation === "some";
    demand(slicer, second, isTest && interest ? CONDITION : interest, (isTest ? whole : path).after(site));
  }
}

function indexOfParameter({ parameters }: FunctionNode, { node }: Place): number {
  return parameters.findIndex(({ pattern }) => pattern === node);
}

/** Asks for what is put into an object or a list, by an assignment to a member or by a built-in. */
export function demandStore(slicer: Slicer, store: Place, interest: Interest, path: AccessPath): void {
  const { node } = store;
  for (const at of new Set([path, path.hasCall ? path : slicer.whole])) {
    if (node.kind === "member") demandDefinition(slicer, store, interest, at);
    else
      for (const input of inputsOf(store, builtInAt(store)?.args.slice(1) ?? [])) demand(slicer, input, interest, at);
  }
  if (node.kind === "member") demand(slicer, inside(store, node.key), asOperand(interest), slicer.whole);
}

function inputsOf(call: Place, args: SyntaxNode[]): Place[] {
  const keywords = call.node.kind === "call" ? call.node.keywords : undefined;
  return (keywords ? [...args, keywords] : args).map((arg) => inside(call, arg));
}
