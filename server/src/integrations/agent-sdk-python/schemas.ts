import { asDefinition, beside, spanBeside, type Written } from "../../evaluator/declarations";
import type { Run } from "../../evaluator/run";
import { type Dict, fieldOf, gapOf, opaque, type Term } from "../../evaluator/terms/terms";
import { keySpan } from "../../values/access";
import type { Span } from "../../values/value";
import { annotationOf } from "../pydantic/annotations";
import { Builder } from "../pydantic/builder";
import { lineageOf } from "../pydantic/classes";
import { isFalse, requiredKey } from "../pydantic/fields";

interface Parameter {
  key: string;
  span: Span;
  type: Written | undefined;
  isOptional?: boolean;
}

const TYPES = new Map<string | undefined, string>(
  Object.entries({ str: "string", int: "integer", float: "number", bool: "boolean", list: "array", dict: "object" }),
);
const MAX_DEPTH = 8;

/** The SDK takes a JSON Schema, a dictionary from names to types, or a `TypedDict`. It does not use Pydantic. */
export function inputSchemaOf(run: Run, term: Term, written: Written | undefined): Term {
  const builder = new Builder(run);
  const found = written && builder.resolve(written);
  if (term.kind !== "object" || term.blueprint) return (found && schemaOfRecord(builder, found)) ?? opaque(term);
  const type = fieldOf(term, "type");
  if (type?.kind === "string" && fieldOf(term, "properties")) return term;
  if (term.content.rest || (type && fieldOf(term, "properties"))) return opaque(term);
  const types = found?.node.kind === "object" ? builder.settingsIn(found, found.node) : undefined;
  const parameters = Array.from(term.content.entries, ([key, entry]) => ({
    key,
    span: keySpan(entry),
    type: types?.get(key)?.value,
  }));
  const schema = objectOf(builder, term, parameters);
  // The keys are the author's own entries, so that a fix can rename one.
  const { entries } = (fieldOf(schema, "properties") as Dict).content;
  for (const [key, own] of term.content.entries) entries.set(key, { ...own, term: entries.get(key)?.term ?? own.term });
  return schema;
}

function schemaOfRecord(builder: Builder, found: Written): Dict | undefined {
  const record = found.node.kind === "name" ? asDefinition(found) : undefined;
  const lineage = record && lineageOf(builder, record);
  if (!record || lineage?.kind !== "record") return undefined;
  const isOptional = isFalse(builder, lineage.config.get("total")?.value);
  const parameters = Array.from(lineage.members, ([key, { member, owner }]) => ({
    key,
    span: spanBeside(owner, member.name),
    type: member.type && beside(owner, member.type),
    isOptional,
  }));
  return objectOf(builder, spanBeside(record, record.declaration.name), parameters);
}

function objectOf(builder: Builder, span: Span, parameters: Parameter[]): Dict {
  const properties = builder.object(span);
  const required = parameters.flatMap(({ key, span, type, isOptional }): Term | [] => {
    builder.set(properties, span, key, type ? schemaOfType(builder, type, 0) : builder.open(span));
    const marks = type && annotationOf(builder, type).marks;
    if (!marks) return gapOf(span);
    return marks.has("NotRequired") || (isOptional && !marks.has("Required")) ? [] : requiredKey(span, key);
  });
  return builder.object(span, { type: "object", properties, required: builder.list(span, required) });
}

/** Releases differ on what is not a plain type, so that stays unknown. */
function schemaOfType(builder: Builder, written: Written, depth: number): Dict {
  const span = spanBeside(written, written.node);
  const { name, args, note } = annotationOf(builder, written);
  const type = TYPES.get(name);
  const [item] = type === "array" && depth < MAX_DEPTH ? args : [];
  const schema = type
    ? builder.object(span, { type, items: item && schemaOfType(builder, item, depth + 1) })
    : builder.open(span);
  if (note) builder.set(schema, span, "description", builder.data(note));
  return schema;
}
