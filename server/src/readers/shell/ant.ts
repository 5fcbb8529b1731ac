import type { Command } from "unbash";
import { objectShapeNamed, type Shape } from "../../catalog/request-shape";
import { ABSENT, spanOf } from "../../values/access";
import type { Call, Candidate, Endpoint } from "../../values/reading";
import type { ObjectValue, Property, Span, Value } from "../../values/value";
import { isOnlyHole } from "../holes";
import { readYaml } from "../yaml/reader";
import { stringOrFile } from "../yaml/scalars";
import { betaHeader, candidateFor } from "./candidate";
import type { Excerpt } from "./excerpt";
import type { Host } from "./host";
import { hasInput, inputOf, invocationOf, resolved } from "./words";

interface Flag {
  name: string;
  at: Span;
  value: Excerpt | undefined;
}

const ENDPOINTS = new Map<string, Endpoint>([
  ["messages create", "messages"],
  ["messages count-tokens", "count_tokens"],
  ["messages:batches create", "batch"],
]);
const SWITCHES = new Set(["stream", "debug", "raw-output", "r"]);

/** The body that an `ant` command sends: its standard input, with its flags merged over it. */
export function antCandidate(command: Command, host: Host): Candidate | undefined {
  const [name, ...words] = invocationOf("ant", command, host.script) ?? [];
  const { flags, rest } = flagsOf(words, host);
  const [resource = "", action, ...others] = rest.map(({ text }) => text);
  const endpoint = ENDPOINTS.get(`${resource.replace(/^beta:/, "")} ${action}`);
  if (!name || !endpoint) return undefined;

  const span = host.spanOf(name);
  const hidesFlags = others.some(isOnlyHole);
  const valuesOf = (wanted: string): Property[] =>
    flags.flatMap(({ name, at, value }) =>
      name === wanted && value ? host.propertyOf(name, at, host.stringOf(value)) : [],
    );
  const call: Call = {
    span,
    endpoint,
    sdk: "ant",
    url: valuesOf("base-url").at(-1)?.value ?? ABSENT,
    headers: { kind: "object", ...span, properties: betaHeader(valuesOf("beta")), open: hidesFlags },
  };
  const body = bodyOf(command, fieldsOf(flags, host), span, host);
  return body && candidateFor({ ...body, open: body.open || hidesFlags }, call);
}

function flagsOf(words: Excerpt[], host: Host): { flags: Flag[]; rest: Excerpt[] } {
  const flags: Flag[] = [];
  const rest: Excerpt[] = [];
  const remaining = words.values();
  for (const word of remaining) {
    const [written, name] = /^--?([a-z][\w.-]*)/.exec(word.text) ?? [];
    if (written === undefined || name === undefined) {
      rest.push(word);
      continue;
    }
    const attached = word.text[written.length] === "=" ? word.slice(written.length + 1) : undefined;
    const value = attached ?? (SWITCHES.has(name) ? undefined : remaining.next().value);
    flags.push({ name, at: host.spanOf(word.slice(0, written.length)), value });
  }
  return { flags, rest };
}

/** Undefined when nothing of the body can be seen. */
function bodyOf(command: Command, fields: Property[], span: Span, host: Host): ObjectValue | undefined {
  const written = inputOf(command, host.script);
  const excerpt = written && resolved(written, host.script);
  const input = excerpt && yamlOf(excerpt, host);
  if (fields.length === 0) return input?.kind === "object" ? input : undefined;
  const below = input?.kind === "object" ? input.properties : [];
  const properties = [...new Map([...below, ...fields].map((property) => [property.key, property])).values()];
  // Without messages of its own, the command surely reads the script's standard input.
  const isWhole = !hasInput(command, host.script) && fields.some(({ key }) => key === "messages" || key === "requests");
  return {
    kind: "object",
    source: span.source,
    start: Math.min(span.start, input?.start ?? span.start),
    end: Math.max(command.end, input?.end ?? 0),
    properties: properties.sort((first, second) => first.start - second.start),
    open: input?.kind === "object" ? input.open : !isWhole,
  };
}

/** A flag is a field in kebab case. A list's flag is its singular, once for each item. */
function fieldsOf(flags: Flag[], host: Host): Property[] {
  const { fields } = objectShapeNamed("Request");
  const found = new Map<string, Property>();
  for (const flag of flags) {
    const [name = "", inner] = flag.name.replaceAll("-", "_").split(".");
    const isItem = name === "request" || (!fields.has(name) && fields.has(`${name}s`));
    const key = isItem ? `${name}s` : name;
    const field = fields.get(key);
    if (field ? field.only : key !== "requests") continue;
    const shape = isItem ? field?.shape.items : field?.shape;
    const value: Value = inner === undefined ? flagValue(flag, shape, host) : { kind: "unknown", ...flag.at };
    const earlier = found.get(key);
    if (isItem && earlier?.value.kind === "array") {
      earlier.value.items.push(value);
      earlier.end = earlier.value.end = value.end;
    } else {
      const list: Value = { kind: "array", ...spanOf(value), items: [value], derived: true };
      found.set(key, host.propertyOf(key, flag.at, isItem ? list : value));
    }
  }
  return [...found.values()];
}

function flagValue({ name, at, value }: Flag, shape: Shape | undefined, host: Host): Value {
  if (!value)
    return name === "stream" ? { kind: "boolean", ...at, value: true, derived: true } : { kind: "unknown", ...at };
  if (isOnlyHole(value.text)) return { kind: "unknown", ...host.spanOf(value) };
  const takesText = shape?.types.includes("string") === true;
  const takesOnlyText = takesText && shape.types.every((type) => type === "string" || type === "null");
  if (!takesOnlyText && !(takesText && !/^\s*(?:\{|\[\s*\{)/.test(value.text))) return yamlOf(value, host);
  const text = host.stringOf(value);
  return text.kind === "string" ? stringOrFile(text.value, spanOf(text)) : text;
}

function yamlOf(excerpt: Excerpt, host: Host): Value {
  const value = host.adopt(readYaml({ uri: "", text: excerpt.text }, excerpt.text), excerpt);
  // A file may hold a value of any type.
  return value.kind === "unknown" ? { kind: "unknown", ...spanOf(value) } : value;
}
