import { perObject } from "../../common/lazy";
import { belongsToTests } from "../../common/test-files";
import { nameOf, type SyntaxNode } from "../../evaluator/children";
import { evaluate } from "../../evaluator/interpreter/expressions";
import type { Scope } from "../../evaluator/scope";
import { isStore } from "../../evaluator/slice/forward";
import { bindingOf, type Module, type Place } from "../../evaluator/slice/places";
import type { Expression } from "../../evaluator/syntax";
import type { Candidate } from "../../values/reading";
import type { Span, Value } from "../../values/value";
import { record } from "./events";
import { namesKey, stringsIn } from "./shapes";
import { snapshot } from "./snapshot";
import { objectAt, propertyAt } from "./wire";

export const SDK = /^(?:@anthropic-ai\/(?!claude-)|anthropic\b)/;
const API_KEY = /^(input_schema|anthropic[-_]version)$/i;
const CLAUDE = /anthropic|claude/i;
const FROM_CLAUDE = /(?:[fF]rom|[pP]arse)_?(?:[aA]nthropic|[cC]laude)|(?:nthropic|laude)\w*(?:_to_|To[A-Z])/;
const OTHER_PROVIDER =
  /open_?(ai|router)|chat\/completions|gemini|google[./]gen|generativelanguage|ollama|groq|mistral|cohere|converse/i;
/** These take settings of the same names, in shapes of their own. */
const FRAMEWORK = /^(ai$|@ai-sdk\/|@?langchain|litellm|instructor|pydantic_ai)/;

/** The file imports the SDK, is named after Claude, or writes a key that only the API has. */
export const speaksToClaude = perObject(({ program, places }: Module): boolean => {
  return (
    program.imports.some((specifier) => SDK.test(specifier)) ||
    /(?:anthropic|claude)[^/]*$/i.test(program.source.uri) ||
    places.some(({ node }) => node.kind === "entry" && API_KEY.test(nameOf(node.key) ?? ""))
  );
});

/** The nearest name around a place that speaks of a provider says Claude. Undefined where none does. */
export function isNamedForClaude(place: Place): boolean | undefined {
  const name = holdersAround(place).find((each) => CLAUDE.test(each) || OTHER_PROVIDER.test(each));
  return name === undefined ? undefined : !OTHER_PROVIDER.test(name) && !FROM_CLAUDE.test(name);
}

/** What the file of a literal that is meant for Claude has. */
export const CLAUDE_TEXT = /anthropic|claude|input_schema/i;

/** By the names around it, or else by a file that deals with no other provider and no framework. */
export function isMeantForClaude(place: Place): boolean {
  const { module } = place.scope.unit;
  if (usesFramework(module)) return false;
  return isNamedForClaude(place) ?? (speaksToClaude(module) && !mayBeForOthers(module));
}

/** The file deals with another provider or with a framework. */
export const mayBeForOthers = perObject((module: Module): boolean => {
  const name = module.program.source.uri.replace(/.*\//, "");
  return usesFramework(module) || OTHER_PROVIDER.test(name) || namesOtherProvider(module);
});

/** The variables, keys, functions and classes around a place, innermost first. */
export function holdersAround(start: Place): string[] {
  const names: (string | undefined)[] = [];
  for (let place: Place | undefined = start; place; place = place.parent)
    if (place.parent?.node.kind !== "return") names.push(holderOf(place));
  return names.filter((name) => name !== undefined);
}

/** The outermost expression that may have this one's value. */
export function choiceAround(place: Place): Place {
  const { node, parent } = place;
  const owner = parent?.node;
  const passesOn =
    owner?.kind === "typed" ||
    (owner?.kind === "conditional" && owner.test !== node) ||
    (owner?.kind === "binary" && /^(or|and|\?\?)$/.test(owner.operator));
  return parent && passesOn ? choiceAround(parent) : place;
}

/** The variable, key or parameter that gets a value, or the function that returns it. */
export function holderOf({ node, parent, scope }: Place): string | undefined {
  const owner = parent?.node;
  if (owner?.kind === "assign") return nameOfTarget(owner.target);
  if (owner?.kind === "default") return nameOf(owner.pattern);
  if (owner?.kind === "entry") return owner.value === node ? nameOf(owner.key) : undefined;
  if (owner?.kind === "class") return [...owner.methods].find(([, method]) => method === node)?.[0];
  const unit = owner?.kind === "return" ? scope.unit.place : undefined;
  return unit && holderOf(unit);
}

/** An object as it is written. It is open where code stores into the variable that holds it. */
export function literalAt(place: Place, scope: Scope): Value {
  const { run } = scope;
  // This is no step of the program, so nothing in it is recorded.
  run.path.muted = true;
  const value = snapshot(run, evaluate(scope, place.node as Expression));
  run.path.muted = false;
  return value.kind === "object" && usesOf(place).some(isStore) ? { ...value, open: true } : value;
}

/** The references of the variable that a value is assigned to. */
export function usesOf(place: Place): Place[] {
  const owner = choiceAround(place).parent?.node;
  return owner?.kind === "assign" ? referencesTo(owner.target, place) : [];
}

export function referencesTo(node: SyntaxNode, { scope }: Place): Place[] {
  return (node.kind === "name" && bindingOf(scope, node.name)?.references) || [];
}

/** Records a candidate that counts unless a request or a type has taken the literal, and so knows more. */
export function offerLiteral({ run }: Scope, literal: Span | undefined, candidate: Candidate): void {
  // Tests and their helpers make up what they like.
  if (belongsToTests(run.main.source.uri, run.files)) return;
  if (!literal || !run.usage.taken.of(literal))
    record(run, { kind: "deferred", candidates: () => [{ ...candidate, inProgram: true, mayChange: true }] });
}

export function offerField(scope: Scope, key: string, value: Value): void {
  offerLiteral(scope, value, { role: "fields", value: objectAt(value, [propertyAt(value, key, value)], true) });
}

const usesFramework = perObject(
  (module: Module): boolean =>
    module.program.imports.some((specifier) => FRAMEWORK.test(specifier)) || namesKey(module, "providerOptions"),
);

/** By an import, or by a text of one word such as a URL. */
function namesOtherProvider(module: Module): boolean {
  const words = stringsIn(module).map(({ node }) => String(node.value));
  return (
    module.program.imports.some((specifier) => /^[@\w]/.test(specifier) && OTHER_PROVIDER.test(specifier)) ||
    words.some((word) => word.length < 100 && !word.includes(" ") && OTHER_PROVIDER.test(word))
  );
}

/** A pair such as `[model, setModel]` goes by its first name. Python's class attributes have a prefix. */
function nameOfTarget(target: SyntaxNode): string | undefined {
  return nameOf((target.kind === "items" && target.items[0]) || target)?.replace(/^\*.*\./, "");
}
