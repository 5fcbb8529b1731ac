import { beside, type Definition, spanBeside } from "../../evaluator/declarations";
import { type Dict, fieldOf, opaque, type Term } from "../../evaluator/terms/terms";
import type { Span } from "../../values/value";
import { supplied } from "../common/building";
import { type Builder, HIDDEN } from "./builder";
import { type Lineage, lineageOf } from "./classes";
import { withExtra } from "./constraints";
import { fieldFrom, isFalse, objectOfFields, schemaOfField } from "./fields";
import { choiceOf } from "./types";

const MAX_CLASSES = 200;

/** A `$ref` to a class, whose schema is made on first use. Undefined when that schema cannot be told. */
export function referenceTo(builder: Builder, type: Definition, span: Span): Dict | undefined {
  const { shared } = builder;
  const known = shared.get(type.node);
  if (known) known.isUsed = true;
  else {
    const lineage = type.node.kind !== "function" && shared.size < MAX_CLASSES ? lineageOf(builder, type) : undefined;
    const { name } = type.declaration.name;
    // Two classes of one name get longer ones.
    if (!lineage?.kind || [...shared.values()].some((each) => each.name === name)) return undefined;
    const entry: { name: string; schema?: Dict } = { name };
    shared.set(type.node, entry);
    entry.schema = schemaOfClass(builder, type, lineage);
  }
  return builder.object(span, { $ref: `#/$defs/${shared.get(type.node)?.name}` });
}

export function docOf(owner: Definition, doc = owner.declaration.doc): Term | undefined {
  return doc && supplied(spanBeside(owner, doc), doc.value);
}

function schemaOfClass(builder: Builder, type: Definition, lineage: Lineage): Dict {
  const { name } = type.declaration;
  const { config } = lineage;
  const span = spanBeside(type, name);
  const mayInherit = lineage.kind === "record" && builder.isConfigured;
  builder.isConfigured ||= config.size > 0;
  const schema = contentOf(builder, span, lineage);
  const title = config.get("title");
  const doc = docOf(type);
  builder.set(schema, span, "title", title ? builder.data(title.value) : name.name);
  if (doc && !fieldOf(schema, "description")) builder.set(schema, doc, "description", doc);
  const extra = config.get("extra");
  const mode = builder.text(extra?.value);
  if (extra && (mode === "forbid" || mode === "allow"))
    builder.set(schema, extra.span, "additionalProperties", mode === "allow");
  else if (extra && mode === undefined) schema.content.rest = opaque(span);
  if (mayInherit || config.has(HIDDEN) || config.has("str_min_length") || config.has("str_max_length"))
    schema.content.rest = opaque(span);
  return withExtra(builder, schema, config);
}

function contentOf(builder: Builder, span: Span, { kind, members, config, root }: Lineage): Dict {
  const named = [...members.values()].filter(({ member }) => !member.name.name.startsWith("_"));
  if (kind === "enum") {
    const values = named.map(({ member, owner }) => builder.data(beside(owner, member.value ?? member.name)));
    return choiceOf(builder, span, values);
  }
  if (kind === "root")
    return root ? schemaOfField(builder, fieldFrom(builder, root.owner, root.member)) : builder.open(span);
  const docs = config.get("use_attribute_docstrings");
  const fields = named.map(({ member, owner }) => ({
    ...fieldFrom(builder, owner, member),
    doc: docs && member.doc && !isFalse(builder, docs.value) ? docOf(owner, member.doc) : undefined,
  }));
  const published = fields.filter(({ annotation }) => !annotation?.marks.has("ClassVar"));
  return objectOfFields(builder, span, published, config);
}
