import { nameOf } from "../../evaluator/children";
import type { Sign } from "../../evaluator/integration";
import type { Run } from "../../evaluator/run";
import { isTarget, type Module, type Place } from "../../evaluator/slice/places";
import type { ObjectNode } from "../../evaluator/syntax";
import {
  holdersAround,
  isMeantForClaude,
  isNamedForClaude,
  literalAt,
  mayBeForOthers,
  offerLiteral,
} from "../common/literals";
import { CLIENT, FRAMEWORK, modulesMatching, projectHas } from "../common/project";
import { entryNamed, isKeywords, keysOf, namesKey } from "../common/shapes";
import { stemOf } from "../common/tool-vocabulary";
import { routeFor } from "./route";
import { spellsSchema } from "./spellings";
import { toolFolderOf } from "./surroundings";
import { SCHEMA_TEXT, TOOL_TEXT } from "./texts";

const WIRE_KEYS = /^(type|name|description|strict|cache_control)$/;
const SCHEMA_KEYS = /^(input_schema|inputSchema|parameters|schema)$/;
const COPY_TEXT = /\bname["']?\s*:\s*\w+[.[!?][^{}]{0,300}?\b(?:parameters|inputSchema|input_schema|schema)["']?\s*:/;
const CLAUDES_FILE = /(?:anthropic|claude)[^/]*$/i;
const WRITES_KEY = /\binput_schema["'\]]*\s*[:=]/;

/**
 * An object with nothing but a tool's fields, whose schema no code is seen to put under `input_schema`. It is either
 * a converter's result, or a definition among others that have the API's shape.
 */
export const misspelt: Sign = {
  text: [TOOL_TEXT, /\b(?:input_schema|inputSchema|parameters|schema)["']?\s*:/, [SCHEMA_TEXT, COPY_TEXT]],
  on: "object",
  kind: "literal",
  appliesTo: (module) => !/mcp/i.test(module.program.imports.join()),
  matches(place) {
    const tool = toolIn(place.node as ObjectNode);
    const [key = "", another] = keysOf(tool).filter((each) => !WIRE_KEYS.test(each));
    if (!SCHEMA_KEYS.test(key) || another || !entryNamed(tool, "name") || isKeywords(place)) return false;
    const holders = holdersAround(place);
    if (holders[0] === "function" || holders.some((name) => /mcp|json_?schema|format$/i.test(name))) return false;
    return isDefinition(tool) ? key !== "input_schema" && entryNamed(tool, "description") !== undefined : isCopy(tool);
  },
  read(place, scope) {
    const tool = toolIn(place.node as ObjectNode);
    if (!(isDefinition(tool) ? isAmongWireTools(place, scope.run) : isLastStep(place, scope.run))) return;
    const value = literalAt(place, scope);
    offerLiteral(scope, value, { role: "tool", value });
  },
};

/** OpenAI's shape has the fields one level down. */
function toolIn(node: ObjectNode): ObjectNode {
  const inner = entryNamed(node, "function");
  return inner?.kind === "object" ? inner : node;
}

function schemaKeyOf(tool: ObjectNode): string {
  return keysOf(tool).find((key) => SCHEMA_KEYS.test(key)) ?? "";
}

function isDefinition(tool: ObjectNode): boolean {
  const schema = entryNamed(tool, schemaKeyOf(tool));
  return schema !== undefined && spellsSchema(schema);
}

function isCopy(tool: ObjectNode): boolean {
  return /^(member|call)$/.test(entryNamed(tool, "name")?.kind ?? "");
}

function isAmongWireTools(place: Place, run: Run): boolean {
  const { module } = place.scope.unit;
  const siblings = place.parent?.node.kind === "list" ? place.parent.node.items : [];
  if (siblings.some((item) => item.kind === "object" && entryNamed(item, "input_schema"))) return true;
  if (siblings.length > 1 || isNamedForClaude(place) === false || mayBeForOthers(module)) return false;
  const folder = toolFolderOf(module.program.source.uri);
  const isBeside = (uri: string): boolean =>
    uri === module.program.source.uri || (folder !== undefined && uri.startsWith(folder));
  const key = schemaKeyOf(toolIn(place.node as ObjectNode));
  return (
    modulesMatching(run, WRITES_KEY, isBeside).some(({ places }) => places.some(isWireDefinition)) &&
    !routeFor(run)?.keys.has(stemOf(key))
  );
}

function isWireDefinition({ node }: Place): boolean {
  return node.kind === "object" && entryNamed(node, "input_schema") !== undefined && isDefinition(node);
}

/** What a converter makes goes to Claude as it is. The less its names say so, the more files must lack a later step. */
function isLastStep(place: Place, run: Run): boolean {
  const node = place.node as ObjectNode;
  const { module } = place.scope.unit;
  if (entryNamed(node, "input_schema")) return isMeantForClaude(place);
  const isForClaude = isNamedForClaude(place);
  if (isForClaude === false || !holdersAround(place).some((name) => /tool/i.test(name)) || writesKey(module))
    return false;
  // Away from the client, it may make the project's own type, which the client then converts.
  const isConverted = (key: string): boolean => SCHEMA_KEYS.test(key) && routeFor(run)?.keys.has(stemOf(key)) === true;
  if (!CLIENT.isIn(module) && keysOf(node).some(isConverted)) return false;
  if (isMeantForClaude(place) && (isForClaude || CLAUDES_FILE.test(module.program.source.uri)))
    return !modulesMatching(run, WRITES_KEY, (uri) => CLAUDES_FILE.test(uri)).some(writesKey);
  if (toolIn(node) !== node || entryNamed(node, "type") || mayBeForOthers(module)) return false;
  const sendsTools = projectHas(run, { ...CLIENT, isIn: (client) => CLIENT.isIn(client) && namesKey(client, "tools") });
  return sendsTools && !projectHas(run, FRAMEWORK) && !modulesMatching(run, WRITES_KEY).some(writesKey);
}

function writesKey({ places }: Module): boolean {
  return places.some((place) => {
    const { node, parent } = place;
    if (node.kind === "member")
      return nameOf(node) === "input_schema" && isTarget(place) && !/^(self|this)$/.test(nameOf(node.object) ?? "");
    return node.kind === "entry" && nameOf(node.key) === "input_schema" && parent?.parent?.node.kind !== "class";
  });
}
