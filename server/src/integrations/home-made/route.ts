import { lazy, perObject } from "../../common/lazy";
import { nameOf } from "../../evaluator/children";
import { Resolver } from "../../evaluator/declarations";
import type { Run } from "../../evaluator/run";
import { moduleOf, type Place } from "../../evaluator/slice/places";
import { usesClaude } from "../common/chat-models";
import { holdersAround } from "../common/literals";
import { CLIENT, FRAMEWORK, imports, modulesMatching, projectHas, type Trait } from "../common/project";
import { namesKey } from "../common/shapes";
import { isPython } from "../common/terms";
import { stemOf } from "../common/tool-vocabulary";

import {
  type Converter,
  convertersIn,
  copiesType,
  isComputed,
  keepsName,
  keyRead,
  propertiesIn,
  sourcesOf,
} from "./converters";
import { KEPT, keptBy } from "./kept";

/** What the project's code does to its own tools on their way to Claude, going by its syntax. */
export interface Route {
  /** It writes the API's tools in this very file. */
  isHere: boolean;
  /** It lists them for an MCP client. */
  isServed: boolean;
  /** The stems of the keys from which it takes a schema. */
  keys: Set<string>;
  /** Those whose value it puts under `properties` as it is. */
  tables: Set<string>;
  kept: number;
  keepsNames: boolean;
  /** What the steps before the last do. Finding those opens more files. */
  earlier(): { keepsNames: boolean; keepsRoot: boolean };
  /** It copies the `type` of each entry in a list of parameters. */
  copiesTypes(): boolean;
}

/** Not where a schema is spelt out, which would fill the files that are opened with mere tools. */
const TO_API = /\binput_schema["'\]]*\s*[:=,](?!\s*\{[^{}]*\{\s*["']?\w{2,}["']?\s*:\s*\{)/;
const TO_MCP = /\binputSchema["']?\s*[:=]\s*[a-z_]/;
const LITELLM: Trait = { text: /\b(?:import|from) litellm\b/, isIn: (module) => imports(module, /^litellm\b/) };
const TO_OTHER = /\b(?:parameters|inputSchema)["']?\s*[:=]\s*(?:[\w.]+[.[(]|\{[^{}]{0,80}(?:\.\.\.|\*\*|\w\.\w))/;
const TYPE_COPY = /\btype["']?\s*:\s*\w+(?:\.\w*type|\[["']type["']\])\s*,\s*["']?description/;
/** What is done there concerns other tools, or another provider. */
const ELSEWHERE = /mcp|openai|gemini|google|vertex|bedrock|ollama|mistral|cohere|groq/i;

/** Undefined in a project that is not seen to hand tools to Claude. */
export const routeFor = perObject(findRoute);

function findRoute(run: Run): Route | undefined {
  const resolver = new Resolver(run);
  const main = moduleOf(run.main);
  const convertersTo = (text: RegExp, field: string): Converter[] =>
    modulesMatching(run, text)
      .flatMap(convertersIn)
      .filter(({ key }) => key === field);
  const toApi = convertersTo(TO_API, "input_schema");
  // MCP servers in TypeScript have a finder of their own.
  const last = toApi.length === 0 && isPython(run) ? convertersTo(TO_MCP, "inputSchema") : toApi;
  const has = (trait: Trait): boolean => projectHas(run, trait);
  const viaFramework =
    last.length === 0 && (has(FRAMEWORK) || (isPython(run) && has(LITELLM) && usesClaude(run, { library: "litellm" })));
  // Tools that already have the API's keys need only lose their handlers.
  const asWritten = last.length === 0 && namesKey(main, "input_schema") && has(CLIENT);
  if (last.length === 0 && !viaFramework && !asWritten) return undefined;
  const schemas = last.flatMap(({ schema }) => sourcesOf(schema));
  const keys = stemsIn(schemas);
  const kept = last.map(({ schema }) => keptBy(schema, resolver));
  return {
    isServed: last.length > toApi.length,
    isHere: last.some(({ schema }) => schema.scope.unit.module === main),
    keys,
    tables: stemsIn(schemas.flatMap(propertiesIn)),
    kept: Math.max(...kept, viaFramework ? KEPT.properties : asWritten ? KEPT.all : KEPT.nothing),
    keepsNames: last.length === 0 || last.some(({ name }) => !name || keepsName(name)),
    earlier: lazy(() => {
      const steps = modulesMatching(run, TO_OTHER, (uri) => !ELSEWHERE.test(uri.slice(run.files.root?.length)))
        .flatMap(convertersIn)
        .filter(({ name }) => !(name?.node.kind === "call" && ELSEWHERE.test(nameOf(name.node.callee) ?? "")))
        .filter(({ schema }) => !holdersAround(schema).some((name) => /mcp/i.test(name)));
      // A step that writes a key which the last one never reads leads elsewhere.
      const onTheWay = steps.filter(({ key }) => last.length === 0 || keys.has(stemOf(key)) || keys.has(""));
      return {
        keepsNames: steps.every(({ name }) => !name || keepsName(name) || !sourcesOf(name).some(isComputed)),
        keepsRoot: onTheWay.every(({ schema }) => keptBy(schema, resolver) === KEPT.all),
      };
    }),
    copiesTypes: lazy(() => modulesMatching(run, TYPE_COPY).some(({ places }) => places.some(copiesType))),
  };
}

/** Whether what a tool has under this key is its `input_schema`, untouched. */
export function sendsAsRoot(route: Route | undefined, key: string): boolean {
  if (route?.kept !== KEPT.all || route.tables.size > 0) return false;
  return (route.keys.has(stemOf(key)) || key === "input_schema") && route.earlier().keepsRoot;
}

function stemsIn(places: Place[]): Set<string> {
  return new Set(places.map(({ node }) => stemOf(keyRead(node) ?? "")));
}
