import type { SyntaxNode } from "../../evaluator/children";
import type { Program } from "../../evaluator/syntax";
import { chainOf, referencesOf } from "../../references/bindings";
import { definitionOf } from "../../references/definitions";
import { childrenOf, hasEffect, isConstant, isSdkCall, mayHaveKey } from "../../references/expressions";
import { changedKeyOf } from "../../references/flow/path";
import { expressionIn, nodesIn, type ProgramNode, type Written } from "../../references/places";
import { covers } from "../../values/access";
import type { Edit } from "../../values/edit";
import type { Files } from "../../values/reading";
import type { Range } from "../../values/value";
import type { Send, Usage } from "../usage";
import type { Site } from "./sites";

const LITERALS = new Set(["object", "list", "entry", "typed"]);

/** What a fix deletes must be the same on every path, and what it moves must mean the same at its new place. */
export function objectionToCodeChanges(sites: Site[], program: Program, usage: Usage): string | undefined {
  const { files } = usage;
  const kept = sites.flatMap((site) => site.kept);
  const lost = (node: SyntaxNode): SyntaxNode[] => {
    if (!("start" in node) || kept.some((span) => holds(span, node))) return [];
    const isTakenApart = LITERALS.has(node.kind) || isSdkCall({ program, node });
    if (isTakenApart)
      return childrenOf(node)
        .slice(node.kind === "call" ? 1 : 0)
        .flatMap(lost);
    return isConstant({ program, node }, files) && !isChangedAbroad({ program, node }, usage) ? [] : [node];
  };
  const dropped = sites.filter(({ action }) => action === "drop");
  const [computed] = dropped.flatMap(({ node }) => (node ? lost(node) : []));
  if (computed)
    return hasEffect({ program, node: computed }) ? "deletes code that runs" : "drops a value that can vary";
  for (const site of sites) {
    const key = site.action === "add" ? changedKeyOf(site.path) : undefined;
    const spreads = site.node?.kind === "object" ? site.node.entries.filter(({ kind }) => kind === "spread") : [];
    if (key && spreads.some((node) => mayHaveKey({ program, node }, key, files)))
      return `a spread may set "${key}" too`;
    for (const [index, span] of site.kept.entries()) {
      const node = expressionIn(program, span);
      if (!node || !site.node) return "moves code";
      const isOnly =
        kept.filter((other) => holds(other, node)).length === 1 && dropped.some((each) => holds(each.span, node));
      if (hasEffect({ program, node }) && !isOnly) return "repeats code that runs";
      const staysPut = site.action === "drop" && holds(site.span, node);
      const overtaken = site.kept.slice(index + 1).filter(({ start }) => start < span.start);
      const passed = staysPut ? overtaken : [between(node, site)];
      if (!canMove(node, site.node, passed, program, files)) return "moves code to where it may mean something else";
    }
  }
  return undefined;
}

/** A call may hold a field under the one that is removed: a bound one, or one that `extra_body` overrides. */
export function uncoversField(edits: Edit[], send: Send, files: Files): boolean {
  const { program, node } = send;
  const isBound = definitionOf({ program, node: node.callee }, files).node.kind === "call";
  return edits.some((edit) => {
    if (edit.kind !== "remove" || edit.entry.kind !== "property") return false;
    const { entry } = edit;
    const isExtra = send.subjects.some(({ call }) => call?.extraFields?.some((field) => holds(field, entry)));
    return isBound || (isExtra && node.keywords && mayHaveKey({ program, node: node.keywords }, entry.key, files));
  });
}

/** The evaluator sees what this file does to a list or an object, but not what its importers do. */
function isChangedAbroad(place: ProgramNode, usage: Usage): boolean {
  if (place.node.kind !== "name" && place.node.kind !== "member") return false;
  const definition = definitionOf(place, usage.files);
  const isContainer = definition.node.kind === "list" || definition.node.kind === "object";
  if (!isContainer && place.node.kind === "name") return false;
  const { readers } = usage.usersOf(definition, []);
  return readers.some(
    ({ program, how }) => program !== place.program && how !== "logs" && (isContainer || how !== "reads"),
  );
}

/** `passed` is the text that it changes places with. */
function canMove(node: Written, target: SyntaxNode, passed: Range[], program: Program, files: Files): boolean {
  const references = referencesOf(program);
  const inside = nodesIn(program, node);
  const names = inside.filter((each) => each.kind === "name");
  if (literalAround(node, program) === literalAround(target, program)) {
    const others = passed.flatMap((range) => nodesIn(program, range));
    return !(runs(inside, program) && looks(others, program)) && !(runs(others, program) && looks(inside, program));
  }
  const isReady = (name: (typeof names)[number]): boolean => {
    const binding = references.bindingOf(name);
    const isSetAhead = binding.writes.every(
      (write) => "start" in target && write.node.end <= target.start && !holds(write.parent, target),
    );
    return references.lookUp(name.name, target) === binding && binding.writes.length <= 1 && isSetAhead;
  };
  const isTimeless = (each: SyntaxNode): boolean =>
    LITERALS.has(each.kind)
      ? childrenOf(each).every(isTimeless)
      : each.kind === "name" || isConstant({ program, node: each }, files);
  return names.every(isReady) && isTimeless(node);
}

function runs(nodes: Written[], program: Program): boolean {
  return nodes.some((node) => !LITERALS.has(node.kind) && hasEffect({ program, node }));
}

/** Whether code that runs in between could change what these give. */
function looks(nodes: Written[], program: Program): boolean {
  return nodes.some((node) =>
    node.kind === "name"
      ? referencesOf(program).bindingOf(node).writes.length > 1
      : !LITERALS.has(node.kind) && node.kind !== "constant" && node.kind !== "template",
  );
}

/** The outermost literal that is always worked out together with a node. */
function literalAround(node: SyntaxNode, program: Program): SyntaxNode {
  const chain = chainOf({ program, node });
  return chain.find((_, index) => !LITERALS.has(chain[index + 1]?.kind ?? "")) ?? node;
}

/** A key is added at the end of its object, and an item anywhere in its list. */
function between(node: Range, { span, action, node: target }: Site): Range {
  if (action === "add" && target?.kind === "list")
    return { start: Math.min(node.end, span.start), end: Math.max(node.start, span.end) };
  const offset = action === "add" ? span.end : span.start;
  return offset < node.start ? { start: offset, end: node.start } : { start: node.end, end: offset };
}

function holds(outer: Range | SyntaxNode, inner: Range | SyntaxNode): boolean {
  const isFunction = "kind" in outer && outer.kind === "function";
  return !isFunction && "start" in outer && "start" in inner && covers(outer, inner);
}
