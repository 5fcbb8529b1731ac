import { perObject } from "../../common/lazy";
import { forEachChild, nameOf, type SyntaxNode } from "../../evaluator/children";
import { inside, type Module, type Place } from "../../evaluator/slice/places";
import { valuesOf } from "../../evaluator/slice/summaries";
import type { CallNode, ConstantNode, ObjectNode } from "../../evaluator/syntax";

export function entryNamed({ entries }: ObjectNode, key: string): SyntaxNode | undefined {
  return entries.find((entry) => entry.kind === "entry" && nameOf(entry.key) === key)?.value;
}

export function keysOf({ entries }: ObjectNode): string[] {
  return entries.flatMap((entry) => (entry.kind === "entry" && nameOf(entry.key)) || []);
}

/** The object literals that a call is given, written in place or under a name. */
export function objectArgumentsOf(call: Place): ObjectNode[] {
  const { args, keywords } = call.node as CallNode;
  const spreads = keywords?.entries.flatMap((entry) => (entry.kind === "spread" ? entry.value : [])) ?? [];
  return [...args, ...spreads, ...(keywords ? [keywords] : [])]
    .flatMap((arg) => valuesOf(inside(call, arg)))
    .map(({ node }) => (node.kind === "typed" ? node.value : node))
    .filter((node) => node.kind === "object");
}

/** An object with these keys may be on its way to the API. */
export function isRequestLike(object: ObjectNode): boolean {
  return entryNamed(object, "tool_choice") !== undefined || entryNamed(object, "max_tokens") !== undefined;
}

/** As a key, and not as a parameter with a type. */
export const REQUEST_LIKE_TEXT = /\b(?:max_tokens|tool_choice)["']?\s*(?:[=,}]|:(?! (?:int|number|Optional)\b(?!\()))/;
export const MESSAGES_TEXT = /\bmessages["'\]]*\s*[:=,}]/;

/** A method of what another call returns, or a test's matcher. We never see what it does with its arguments. */
export function isOutOfSight({ callee }: CallNode): boolean {
  return callee.kind === "member" && (callee.object.kind === "call" || nameOf(callee.object) === "expect");
}

/** The object that a reader makes of the keyword arguments of a call. */
export function isKeywords({ node, parent }: Place): boolean {
  return parent?.node.kind === "call" && parent.node.keywords === node;
}

/** Whether a file reads or writes a key. The text is asked first only to spare most files the walk. */
export function namesKey({ program, places, methodNames }: Module, key: string): boolean {
  if (!program.source.text.includes(key)) return false;
  return (
    methodNames.has(key) ||
    places.some(({ node }) => (node.kind === "entry" || node.kind === "member") && nameOf(node.key) === key)
  );
}

/** The specifier of each import, and the dotted name of each thing that is imported. */
export const importsIn = perObject(({ program, places }: Module): string[] => [
  ...program.imports,
  ...program.reexports,
  ...[...places.map(({ node }) => node), ...program.exports.values()].flatMap((node) =>
    node.kind === "import" && node.name ? `${node.specifier}.${node.name}` : [],
  ),
]);

/** A file's strings and keys. One that is a statement of its own is documentation, and is left out. */
export const stringsIn = perObject(({ places }: Module): Place<ConstantNode>[] => {
  const strings: Place<ConstantNode>[] = [];
  for (const place of places)
    forEachChild(place.node, (node) => {
      if (node?.kind === "constant" && typeof node.value === "string" && place.node.kind !== "expression")
        strings.push(inside(place, node));
    });
  return strings;
});
