import { nameOf, type SyntaxNode } from "../../evaluator/children";
import type { Run } from "../../evaluator/run";
import { dottedNameAt } from "../../evaluator/slice/built-ins";
import { type Module, moduleOf, type Place } from "../../evaluator/slice/places";
import { keyOf, libraryOf, originOf } from "../../evaluator/terms/origins";
import type { Term } from "../../evaluator/terms/terms";

const TOOL = /tool(?!bar|box|tip)|skill|^functions?$/i;
const OTHER = /command|route|endpoint|event|prompt|resource|format|json_?schema|workflow|node|migration|output/i;
const HANDLERS = /^(execute|handler|handle|run|call|invoke|func|fn|function|implementation)$/;
const OTHER_CLIENT = /^(openai|groq(-sdk)?|ollama|cohere(-ai)?|@?mistralai|@google\/gen|google\.gen)/;
const OTHER_CALL = /^(create|stream|parse|chat|converse|a?completion|generate_?[cC]ontent\w*)$/;
/** Packages that only declare or check a class's fields. */
const NEUTRAL = /^(pydantic|abc|typing|dataclasses|attrs?|(node:)?events)\b/;

/** What the names around a definition, and those of its file and folders, call it. */
export function calledAt(run: Run, place: Place): "tool" | "other" | undefined {
  const names = namesAround(place);
  const path = pathAround(run);
  if (names.some((name) => /^(json_?schema|response_?format)$/i.test(name))) return "other";
  if ([...names, ...path].some((name) => TOOL.test(name))) return "tool";
  return [...names, ...path].some((name) => OTHER.test(name)) ? "other" : undefined;
}

/** The folder of tools that holds a file, if any. */
export function toolFolderOf(uri: string): string | undefined {
  return /^.*\/(?:\w+[_-])?(?:tools?|skills)\//i.exec(uri)?.[0];
}

export function isHandler(key: string): boolean {
  return HANDLERS.test(key);
}

/** The file makes a client of another provider, so its tools are most likely for that. */
export function servesOtherProvider({ main }: Run): boolean {
  const isClient = ({ node, scope }: Module["places"][number]): boolean =>
    node.kind === "call" && OTHER_CLIENT.test(dottedNameAt(node.callee, scope) ?? "");
  return main.imports.some((specifier) => OTHER_CLIENT.test(specifier)) && moduleOf(main).places.some(isClient);
}

/** The call into code that we cannot see which has got hold of an object. */
export function takerOf(term: Term): Term | undefined {
  const rest = term.kind === "object" ? term.content.rest : undefined;
  return originOf(rest, "escaped") && rest?.from[0];
}

/** A package has rules of its own for what it is given, and for the classes that extend its own. */
export function isForeign(run: Run, callee: Term | undefined): boolean {
  const specifier = libraryOf(callee);
  if (specifier === undefined || NEUTRAL.test(specifier) || /^(\.|[@~#]\/)/.test(specifier)) return false;
  return !run.main.language.resolve(specifier, callee?.source.uri ?? "", run.files);
}

export function isValidator(callee: Term | undefined): boolean {
  return /^(validate|compile|check_schema|Draft\w+)$/.test(keyOf(callee) ?? "");
}

/** `client.chat.completions.create(…)`, wherever the client comes from. */
export function isOtherRequest(callee: Term | undefined): boolean {
  const owner = keyOf(originOf(callee, "member")?.parent) ?? "";
  const name = keyOf(callee) ?? "";
  return OTHER_CALL.test(name) && (/^(completions|responses|assistants|models)$/.test(owner) || name.length > 6);
}

/** The names of the checked file and of the folders around it. */
export function pathAround({ main, files }: Run): string[] {
  return main.source.uri.slice(files.root?.length).split("/").slice(-4);
}

/** The callees, keys, variables and base classes around a place, innermost first. */
export function namesAround(start: Place): string[] {
  const names: (string | undefined)[] = [];
  for (let place: Place | undefined = start; place; place = place.parent) names.push(...namesOf(place.node));
  return names.filter((name) => name !== undefined);
}

function namesOf(node: SyntaxNode): (string | undefined)[] {
  switch (node.kind) {
    case "assign":
      return [nameOf(node.target), node.target.kind === "member" ? nameOf(node.target.object) : undefined];
    case "entry":
      return [nameOf(node.key)];
    case "call":
      return [nameOf(node.callee), node.callee.kind === "member" ? nameOf(node.callee.object) : undefined];
    case "class":
      return [node.base && nameOf(node.base)];
    default:
      return [];
  }
}
