import { findToolType } from "../../catalog/tool-types";
import { nameOf } from "../../evaluator/children";
import type { Sign } from "../../evaluator/integration";
import type { Invocation } from "../../evaluator/invocation";
import type { Run } from "../../evaluator/run";
import { spanIn } from "../../evaluator/scope";
import type { ObjectNode } from "../../evaluator/syntax";
import { keyOf, libraryOf } from "../../evaluator/terms/origins";
import { contentsOf, walk } from "../../evaluator/terms/provenance";
import {
  entryAt,
  fieldOf,
  gapOf,
  isGapTerm,
  isNullish,
  MISSING,
  mapLeaves,
  opaque,
  scalar,
  type Term,
} from "../../evaluator/terms/terms";
import { keySpan } from "../../values/access";
import type { Span } from "../../values/value";
import { built, supplied, toolCalled } from "../common/building";
import { offerFrameworkTool } from "../common/chat-models";
import { convertedList } from "../common/conversions";
import { holderOf } from "../common/literals";
import { markUsed } from "../common/offers";
import { isReassigned, makingOf, merged, releaseHas, settingIn } from "../common/options";
import { rootPlaceOf } from "../common/terms";
import { isZod, schemaOfZod } from "../zod/zod";

export const TOOL_MAKER = /^(ai|@ai-sdk\/provider-utils)\.(tool|dynamicTool)$/;

const SCHEMA_WRAPPER = /^(ai|@ai-sdk\/provider-utils)\.(jsonSchema|zodSchema)$/;

/** `{ "get weather": weatherTool }`, which no call may be seen to get. Each tool is checked where it is made. */
export const RECORD_SIGN: Sign = {
  text: /["'\]]: [a-z]\w*Tool\b|[tT]ools\b[^\n]*\{(?:[^\n{}]*\n){0,80}?[^\n{}"']*["'][\w-]+[ ./:][^"'\n]*["']: [a-z]/,
  on: "object",
  kind: "outline",
  isExtra: true,
  members: () => ["description"],
  matches(place) {
    const values = (place.node as ObjectNode).entries.map(({ value }) => value);
    const isOfTools =
      /tools(et)?$/i.test(holderOf(place) ?? "") && values.every(({ kind }) => /^(name|call)$/.test(kind));
    return isOfTools || values.some((value) => value.kind === "name" && /^[a-z]\w*Tool$/.test(value.name));
  },
  define(record, _node, scope) {
    const { run } = scope;
    const call = { scope, run, span: record, args: [] };
    for (const [key, entry] of record.kind === "object" ? record.content.entries : []) {
      const name = nameAt(keySpan(entry), key);
      const tool = () => toolCalled(run, entry, name);
      if (/[^\w-]/.test(key)) offerFrameworkTool(call, entry.term, tool, { library: "ai-sdk" });
    }
  },
};

/** A record of tools as the API's list. `active` holds the keys that are sent, where only some are. */
export function toolListOf(run: Run, record: Term, active?: string[]): Term {
  const { entries, rest } = merged(run, record, [record]).content;
  const items = [...entries].map(([key, entry]) => {
    const name = nameAt(keySpan(entry), key);
    const term = mapLeaves(entry.term, entry, (leaf) => {
      markUsed(leaf);
      if (isNullish(leaf) || active?.includes(key) === false) return MISSING;
      if (isGapTerm(leaf)) return gapOf(entry);
      const isBuiltIn = keyOf(makingOf(leaf)?.owner) === "tools";
      return isBuiltIn ? builtInTool(run, leaf) : toolOf(run, name, leaf);
    });
    return { term, slot: entry };
  });
  const sent = items.filter(({ term }) => term !== MISSING);
  return run.derivedList(record, rest ? [...sent, { term: gapOf(record) }] : sent);
}

/** `tool({…})`, or the same object without the call. */
export function toolOf(run: Run, name: Term, tool: Term): Term {
  const making = makingOf(tool);
  const given = making && TOOL_MAKER.test(making.name) && !isReassigned(tool) ? making.args[0] : tool;
  const options = merged(run, tool, [given]);
  const schemaKeys = releaseHas(run, "ai-sdk", "inputSchema") ? "inputSchema" : ["inputSchema", "parameters"];
  const examples = (list: Term) => convertedList(run, list, (example) => fieldOf(example, "input"));
  const made = built(run, given?.kind === "object" ? given : tool, {
    name,
    description: settingIn(options, "description", (text) => (text.kind === "function" ? opaque(text) : text)),
    input_schema: settingIn(options, schemaKeys, (schema) => schemaOf(run, schema)) ?? opaque(tool),
    strict: settingIn(options, "strict"),
    input_examples: settingIn(options, "inputExamples", examples),
  });
  made.content.rest = options.content.rest ?? (fieldOf(options, "providerOptions") && opaque(tool));
  return made;
}

/** The key of the record that a tool is written in. */
export function keyAround({ run, scope, span, node }: Invocation): Term {
  const entry = rootPlaceOf(run, node)?.parent?.node;
  const key = entry?.kind === "entry" && entry.key.kind === "constant" ? entry.key : undefined;
  // `{ name, tool: tool(…) }` is no record of tools.
  return key && nameOf(key) !== "tool" ? nameAt(spanIn(scope, key), String(key.value)) : opaque(span);
}

/** A fix may rewrite a key in quotes as it would any string. */
function nameAt(span: Span, name: string): Term {
  return /["']/.test(span.source.text.charAt(span.start)) ? scalar(span, name) : supplied(span, name);
}

export function schemaOf(run: Run, schema: Term): Term {
  const making = makingOf(schema);
  const inner = (making && SCHEMA_WRAPPER.test(making.name) && making.args[0]) || schema;
  if (making?.method === "jsonSchema" && inner !== schema) return inner.kind === "function" ? opaque(inner) : inner;
  if (!isZod(inner)) return opaque(schema);
  const converted = schemaOfZod(run, inner, {
    zod3: { $refStrategy: "none" },
    zod4: { target: "draft-07", io: "input" },
  });
  walk([converted], (part) => {
    const isOpen = part.kind === "object" && fieldOf(part, "type")?.kind === "string" && fieldOf(part, "properties");
    if (isOpen && part.derived && !fieldOf(part, "additionalProperties"))
      part.content.entries.set("additionalProperties", entryAt(part, supplied(part, false)));
    return part.kind === "unknown" ? undefined : contentsOf(part);
  });
  return converted;
}

/** `anthropic.tools.webSearch_20250305(…)` has a fixed name, whatever its key is. */
export function builtInTool(run: Run, tool: Term): Term {
  const { method = "", args = [] } = makingOf(tool) ?? {};
  const type = method.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  const known = libraryOf(tool) === "@ai-sdk/anthropic" ? findToolType(type) : undefined;
  if (!known) return gapOf(tool);
  const made = built(run, tool, {
    type,
    name: known.name ?? undefined,
    max_uses: settingIn(args[0], "maxUses"),
    allowed_domains: settingIn(args[0], "allowedDomains"),
    blocked_domains: settingIn(args[0], "blockedDomains"),
  });
  made.content.rest = opaque(tool);
  return made;
}
