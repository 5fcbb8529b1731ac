import { beside, type Definition, spanBeside, type Written } from "../../evaluator/declarations";
import type { DeclaredMember } from "../../evaluator/syntax";
import { type Dict, entryAt, fieldOf, gapOf, opaque, scalar, type Term } from "../../evaluator/terms/terms";
import type { Span } from "../../values/value";
import { supplied } from "../common/building";
import { type Annotation, annotationOf, fieldSettings, isEllipsis } from "./annotations";
import { type Builder, HIDDEN, type Settings } from "./builder";
import { applySettings, withoutNull } from "./constraints";
import { bareSchemaOf } from "./types";

/** A model's field or a function's parameter. */
export interface Field {
  name: string;
  span: Span;
  annotation: Annotation | undefined;
  /** Those of its annotation and of its default together. The default itself is under `default`. */
  settings: Settings;
  /** The description that it has unless its settings give one. */
  doc?: Term;
  /** The type that it has without an annotation. */
  untyped?: string;
}

export function fieldFrom(builder: Builder, owner: Definition, { name, type, value }: DeclaredMember): Field {
  const annotation = type && annotationOf(builder, beside(owner, type));
  const settings: Settings = new Map(annotation?.settings);
  const found = value && builder.resolve(beside(owner, value));
  if (found) {
    const setting = { span: spanBeside(owner, value), value: found };
    // Any other call may be a helper that makes a `Field`.
    const given =
      fieldSettings(builder, found) ?? new Map([[found.node.kind === "call" ? HIDDEN : "default", setting]]);
    for (const [key, each] of given) settings.set(key, each);
  }
  const fallback = settings.get("default");
  if (fallback && isEllipsis(fallback.value)) settings.delete("default");
  return { name: name.name, span: spanBeside(owner, name), annotation, settings };
}

/** `type`, `properties` and `required`. */
export function objectOfFields(builder: Builder, span: Span, fields: Field[], config: Settings = new Map()): Dict {
  const properties = builder.object(span);
  const required: Term[] = [];
  const total = config.get("total");
  for (const field of fields) {
    const { settings, annotation } = field;
    const key = keyOf(builder, field, config);
    if (!key) {
      properties.content.rest = opaque(span);
      required.push(gapOf(field.span));
      continue;
    }
    const entry = entryAt(key.span, schemaOfField(builder, field, key.text));
    properties.content.entries.set(key.text, { ...entry, valueStart: entry.end });
    if (settings.has("default") || settings.has("default_factory") || annotation?.marks.has("NotRequired")) continue;
    if (settings.has(HIDDEN)) required.push(gapOf(field.span));
    else if (annotation?.marks.has("Required") || !isFalse(builder, total?.value))
      required.push(requiredKey(key.span, key.text));
  }
  const list = required.length > 0 ? builder.list(span, required) : undefined;
  return builder.object(span, { type: "object", properties, required: list });
}

/** An item of `required`. A key in quotes spells it too, so a fix that renames both makes one edit. */
export function requiredKey(span: Span, key: string): Term {
  return span.source.text.slice(span.start + 1, span.end - 1) === key ? scalar(span, key) : supplied(span, key);
}

/** Without a key it gets no title. */
export function schemaOfField(builder: Builder, field: Field, key?: string): Dict {
  const { span, annotation, settings, doc, untyped } = field;
  const bare = annotation ? bareSchemaOf(builder, annotation, span, 0) : builder.object(span, { type: untyped });
  const { entries, rest } = withoutNull(bare).content;
  if (key !== undefined && !entries.has("$ref") && !rest) builder.set(bare, span, "title", titleOf(key));
  const fallback = settings.get("default");
  if (fallback) builder.set(bare, fallback.span, "default", builder.data(fallback.value));
  const schema = applySettings(builder, bare, settings);
  if (doc && !fieldOf(schema, "description")) builder.set(schema, doc, "description", doc);
  return schema;
}

export function isFalse(builder: Builder, written: Written | undefined): boolean {
  const term = written && builder.data(written);
  return term?.kind === "boolean" && !term.value;
}

/** Undefined when the key cannot be told. */
function keyOf(builder: Builder, field: Field, config: Settings): { text: string; span: Span } | undefined {
  const { name, span, settings, annotation } = field;
  if (
    annotation?.marks.has("SkipJsonSchema") ||
    config.has("validate_by_alias") ||
    config.has("json_schema_mode_override")
  )
    return undefined;
  if (builder.options.ignoresAliases) return { text: name, span };
  const alias = (settings.get("validation_alias") ?? settings.get("alias"))?.value;
  if (alias) {
    const found = builder.resolve(firstChoice(builder, builder.resolve(alias)));
    const text = builder.text(found);
    return text === undefined ? undefined : { text, span: spanBeside(found, found.node) };
  }
  // A helper that makes the `Field` may give such a name an alias.
  if (settings.has(HIDDEN) && /\W/.test(name)) return undefined;
  const generator = config.get("alias_generator");
  if (!generator) return config.has(HIDDEN) ? undefined : { text: name, span };
  if (builder.externalName(generator.value) !== "to_camel" || !/^[a-z]+(_[a-z]+)*$/.test(name)) return undefined;
  return { text: name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()), span };
}

function firstChoice(builder: Builder, alias: Written): Written {
  const { node } = alias;
  const isChoice = node.kind === "call" && builder.externalName(beside(alias, node.callee)) === "AliasChoices";
  const first = isChoice ? node.args[0] : undefined;
  return first && first.kind !== "spread" ? beside(alias, first) : alias;
}

function titleOf(key: string): string {
  const capitalise = (_: string, first: string, rest: string): string => first.toUpperCase() + rest.toLowerCase();
  return key
    .replace(/(\p{L})(\p{L}*)/gu, capitalise)
    .replaceAll("_", " ")
    .trim();
}
