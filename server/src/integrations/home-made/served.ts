import { perObject } from "../../common/lazy";
import { nameOf } from "../../evaluator/children";
import { evaluate } from "../../evaluator/interpreter/expressions";
import type { Run } from "../../evaluator/run";
import { dottedNameAt } from "../../evaluator/slice/built-ins";
import type { Place } from "../../evaluator/slice/places";
import { CONSTRUCTOR } from "../../evaluator/syntax";
import { type Entry, fieldOf, isWiped, leavesOf, opaque, type Term, textOf } from "../../evaluator/terms/terms";
import { hidesParameters } from "../../values/places";
import { built, entryIn } from "../common/building";
import { offerAlone } from "../common/lone-tools";
import { servesMcp } from "../common/mcp-project";
import { modulesMatching } from "../common/project";
import { entryNamed } from "../common/shapes";
import { snapshot } from "../common/snapshot";
import { isPython } from "../common/terms";
import { type Parts, partsOf } from "../common/tool-parts";
import { isZod } from "../zod/zod";
import { isSchema, keysOnly, listedSchema, type Site } from "./served-schemas";
import { makesTool } from "./spellings";
import { namesAround, pathAround } from "./surroundings";
import type { Definition } from "./tools";

const TOOL_WORD = /[tT]ools?(?![a-z])|TOOL/;
const OTHER_NAME = /^(?:(?:define|add|register)(?:Prompt|Resource)|prompts?|function|(?:call|execute)Tool)$/i;
/** Their tools have the same keys, and go elsewhere. */
const OTHER_LIBRARIES = /^(@anthropic-ai\/|ai\.|@ai-sdk\/|@?langchain|@?genkit|@mastra\/|@?openai|@google\/)/;
const CONVERTER = /schema|json|conv/i;
const REGISTERS_MEMBER = /\.(?:registerTool|tool)\(\s*\w+\.\w+,/;

/** What a project may register a tool by, other than its `name`. */
export const NAME_KEYS = ["id", "method", "title", "slug"];

/** The members that the project registers as names: `title` for `server.registerTool(tool.title, …)`. */
const registeredKeys = perObject((run: Run) =>
  modulesMatching(run, REGISTERS_MEMBER).flatMap(({ places }) =>
    places.flatMap(({ node }) => {
      const [name] = node.kind === "call" && /^(registerTool|tool)$/.test(nameOf(node.callee) ?? "") ? node.args : [];
      return name?.kind === "member" ? (nameOf(name) ?? []) : [];
    }),
  ),
);

/** Offers a definition as a tool of the project's MCP server in TypeScript, which registers or lists it elsewhere. */
export function offerServed(definition: Definition): void {
  const { scope, place, span, holder, given } = definition;
  const { run } = scope;
  if (isPython(run) || isForOthers(place) || !servesMcp(run)) return;
  // A tool without parameters may have `inputSchema: undefined`, which is no part.
  const bare = entryIn(holder, "inputSchema");
  const currentParts = (): Parts => ({
    schema: bare && { ...bare, key: "inputSchema" },
    ...given,
    ...partsOf(scope, holder),
    ...registeredName(run, holder),
  });
  const first = currentParts();
  if (!first.schema || !isServed(definition, first)) return;
  const site = { run, scope, span };
  const { key, term: written } = first.schema;
  const converted = keysThroughConverter(site, place, key, written);
  const unseen = holder?.blueprint || holder?.content.rest ? opaque(span) : undefined;
  const toolOf = ({ name, description, schema }: Parts): Term =>
    built(run, span, {
      name: idBeside(holder, name) ?? name,
      description: description?.term.kind === "function" ? opaque(span) : (description ?? unseen),
      input_schema: schema && { ...schema, term: converted ?? listedSchema(site, schema.term) },
    });
  const isKept = (): boolean => place.node.kind === "object" && !isWiped(holder ?? written) && !isWiped(written);
  const via = { library: "mcp-list", unlisted: true, words: { input_schema: holder ? key : "inputSchema" } } as const;
  offerAlone(scope, toolOf(first), via, () => (isKept() ? toolOf(currentParts()) : undefined));
}

function isServed({ scope, place, holder }: Definition, { name, description, schema }: Parts): boolean {
  const { node } = place;
  if (!name || !schema) return false;
  const names = [...namesAround(place), ...pathAround(scope.run)];
  const isCalledTool = names.some((each) => TOOL_WORD.test(each));
  if (node.kind === "class") return isCalledTool && leavesOf(name.term).some(textOf);
  if (node.kind === "call") return makesTool(node) || (nameOf(node.callee) === CONSTRUCTOR && isCalledTool);
  if (schema.key === "inputSchema") return true;
  if (schema.key === "input_schema" || !description) return false;
  // A schema that cannot be read counts only where the very next name around it speaks of a tool.
  const isLikely = isSchema(schema.term) || (schema.term.kind === "unknown" && TOOL_WORD.test(names[0] ?? ""));
  return isLikely && (schema.key === "inputShape" || (isCalledTool && !fieldOf(holder, "type")));
}

/** A prompt, a resource, a call of a tool, or a tool for another library. */
function isForOthers(start: Place): boolean {
  for (let place: Place | undefined = start; place; place = place.parent)
    if (place.node.kind === "call" && OTHER_LIBRARIES.test(dottedNameAt(place.node.callee, place.scope) ?? ""))
      return true;
  return OTHER_NAME.test(namesAround(start)[0] ?? "");
}

/** What a converter that cannot be followed makes of a Zod schema. That also parses the input, so its keys stay. */
function keysThroughConverter(site: Site, { node }: Place, key: string, result: Term): Term | undefined {
  const value = node.kind === "object" ? entryNamed(node, key) : undefined;
  const call = value?.kind === "typed" ? value.value : value;
  const [given] = call?.kind === "call" && CONVERTER.test(nameOf(call.callee) ?? "") ? call.args : [];
  if (!given || !hidesParameters(snapshot(site.run, result))) return undefined;
  // Only a name or a member is evaluated again, which has no effect.
  const schema = given.kind === "name" || given.kind === "member" ? evaluate(site.scope, given) : undefined;
  const properties = schema && isZod(schema) ? fieldOf(listedSchema(site, schema), "properties") : undefined;
  return properties?.kind === "object" ? keysOnly(site, properties) : undefined;
}

/** Where the tool has several members that are registered somewhere, none is known to be its name. */
function registeredName(run: Run, holder: Term | undefined): Parts {
  if (!entryIn(holder, NAME_KEYS)) return {};
  const [key, other] = new Set(registeredKeys(run).filter((each) => fieldOf(holder, each)));
  return key && !other && NAME_KEYS.includes(key) ? { name: entryIn(holder, key) } : {};
}

/** Beside an id, a name of several words is for display. */
function idBeside(holder: Term | undefined, name: Entry | undefined): Entry | undefined {
  const id = entryIn(holder, ["id", "method"]);
  return textOf(name?.term)?.includes(" ") && /[a-z]/.test(textOf(id?.term) ?? "") ? id : undefined;
}
