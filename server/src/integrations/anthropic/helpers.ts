import type { Invocation } from "../../evaluator/invocation";
import { expose } from "../../evaluator/operations/escape";
import { spreadFields } from "../../evaluator/operations/spreads";
import { dottedNameOf, keyOf, libraryOf } from "../../evaluator/terms/origins";
import {
  copyFields,
  type Dict,
  type Entry,
  entryAt,
  fieldOf,
  gapOf,
  noFields,
  type Opaque,
  opaque,
  type Term,
  typed,
} from "../../evaluator/terms/terms";
import type { Span } from "../../values/value";
import { supplied } from "../common/building";
import { noteFragment } from "../common/fragments";
import { type Conversion, schemaOfZod } from "../zod/zod";
import { isSdk } from "./packages";
import { roleOfType } from "./sdk-types";
import { transformedSchema } from "./transformed-schema";

type Helper = (first: Term, call: Invocation) => Term;

const CONVERSION: Conversion = { zod4: { reused: "ref" } };

const HELPERS = new Map<string, Helper>([
  ["betaTool", (options, call) => toolFrom(options, call, (schema) => schema)],
  ["betaZodTool", (options, call) => toolFrom(options, call, (schema) => schemaOfZod(call.run, schema, CONVERSION))],
  [
    "betaStandardSchemaTool",
    (options, call) => toolFrom(options, call, (schema) => fieldOf(options, "jsonSchema") ?? opaque(schema)),
  ],
  ["betaMemoryTool", (_handlers, call) => fixed(call, { type: "memory_20250818", name: "memory" }, call.args[1]?.term)],
  ["mcpTools", (_tools, { run, span }) => run.derivedList(span, [{ term: gapOf(span) }])],
  ["zodOutputFormat", zodFormat],
  ["betaZodOutputFormat", zodFormat],
  ["betaStandardSchemaOutputFormat", transformedFormat],
  ["jsonSchemaOutputFormat", jsonSchemaFormat],
  ["betaJSONSchemaOutputFormat", jsonSchemaFormat],
]);

/** The SDK's builders of tools and formats, and its typed-dictionary constructors. */
export function applyHelper(callee: Opaque, call: Invocation): Term | undefined {
  const { run, scope, keywords } = call;
  const [first] = call.args;
  if (!isSdk(libraryOf(callee)) || dottedNameOf(callee) === undefined) return undefined;
  const name = keyOf(callee) ?? "";
  if (keywords && /Param$|^ToolChoice|^MessageCreateParams|^Request$/.test(name)) {
    const role = roleOfType(name, false);
    if (role) noteFragment(scope, keywords, { role });
    return keywords;
  }
  if (!first) return undefined;
  expose(run, first.term);
  return HELPERS.get(name)?.(first.term, call);
}

function toolFrom(options: Term, call: Invocation, convert: (schema: Term) => Term): Term {
  const { run, scope, span } = call;
  if (options.kind !== "object") return opaque(span, [options]);
  const { entries, rest } = copyFields(options.content);
  const schema = entries.get("inputSchema");
  for (const key of ["inputSchema", "jsonSchema", "run", "close"]) entries.delete(key);
  entries.set("type", fixedEntry(options, "custom"));
  // Until `inputSchema` is written, the mistake is the type checker's to report under that name.
  entries.set("input_schema", schema ? { ...schema, term: convert(schema.term) } : entryAt(options, opaque(options)));
  const tool = run.dict(options, entries, rest);
  noteFragment(scope, tool, { role: "tool" });
  return tool;
}

/** The SDK rewrites the schema so that it conforms. */
function transformedFormat(schema: Term, call: Invocation): Term {
  return formatOf(call, schema, typed(schema, "object", []));
}

function zodFormat(schema: Term, call: Invocation): Term {
  return formatOf(call, schema, transformedSchema(call.run, schemaOfZod(call.run, schema, CONVERSION), "typescript"));
}

function jsonSchemaFormat(schema: Term, call: Invocation): Term {
  const transform = fieldOf(call.args[1]?.term, "transform");
  if (transform?.kind === "boolean" && !transform.value) return formatOf(call, schema, schema);
  const isWorkedOut = call.run.question.forSending && (!transform || transform.kind === "boolean");
  return isWorkedOut
    ? formatOf(call, schema, transformedSchema(call.run, schema, "typescript"))
    : transformedFormat(schema, call);
}

function formatOf(call: Invocation, written: Span, sent: Term): Term {
  const format = fixed(call, { type: "json_schema" });
  format.content.entries.set("schema", entryAt(written, sent));
  return format;
}

function fixed({ run, span }: Invocation, values: Record<string, string>, extras?: Term): Dict {
  const empty = noFields();
  const fields = extras ? spreadFields(run, empty, extras, span) : empty;
  for (const [key, value] of Object.entries(values)) fields.entries.set(key, fixedEntry(span, value));
  return run.derivedDict(span, fields);
}

/** It takes up no text, so that no edit and no cursor finds it. */
function fixedEntry(owner: Span, value: string): Entry {
  const span = { source: owner.source, start: owner.start, end: owner.start };
  return entryAt(span, supplied(span, value));
}
