import { asDefinition, beside, type Definition, spanBeside } from "../../evaluator/declarations";
import type { Run } from "../../evaluator/run";
import { type Dict, opaque, type Term } from "../../evaluator/terms/terms";
import { supplied } from "../common/building";
import { Builder, type SchemaOptions } from "./builder";
import { lineageOf } from "./classes";
import { readDocstring } from "./docstrings";
import { type Field, fieldFrom, objectOfFields } from "./fields";
import { docOf, referenceTo } from "./models";

/** How a library makes a tool of a function. */
export interface SignatureOptions extends SchemaOptions {
  /** Matches the types, metadata and defaults of the parameters that the library supplies itself. */
  injected?: RegExp;
  /** The names of further parameters that it leaves out. */
  excluded?: string[];
  /** The docstring's section on parameters describes them. */
  readsDocstring?: boolean;
  /** A plain string in `Annotated` describes its parameter. */
  readsNotes?: boolean;
  /** It adds `additionalProperties: false`. */
  closes?: boolean;
  /** A model that is the only parameter is the schema. */
  unwrapsModel?: boolean;
  /** The type that it gives a parameter without one. */
  untyped?: string;
  /** Another decorator stands between, and may supply the parameters that have no type. */
  isWrapped?: boolean;
}

/** A function or a model as a tool. */
export interface ToolParts {
  name: Term;
  description: Term | undefined;
  schema: Term;
}

/** What `model_json_schema()` gives. Undefined for a class that is no model, or writes its own schema. */
export function schemaOfModel(run: Run, model: Definition, options?: SchemaOptions): Dict | undefined {
  const builder = new Builder(run, options);
  const reference = referenceTo(builder, model, spanBeside(model, model.declaration.name));
  const own = builder.shared.get(model.node);
  if (!reference || !own?.schema) return undefined;
  if (!own.isUsed) builder.shared.delete(model.node);
  return withDefinitions(builder, own.isUsed ? reference : own.schema);
}

export function toolPartsOf(run: Run, definition: Definition, options: SignatureOptions): ToolParts {
  const { name, doc } = definition.declaration;
  const span = spanBeside(definition, name);
  const parts = { name: supplied(span, name.name), description: docOf(definition) };
  if (definition.node.kind !== "function")
    return { ...parts, schema: schemaOfModel(run, definition, options) ?? opaque(span) };
  const builder = new Builder(run, options);
  const docstring = options.readsDocstring && doc ? readDocstring(String(doc.value)) : undefined;
  const at = spanBeside(definition, doc ?? name);
  const fields = definition.declaration.members.flatMap((member): Field | [] => {
    const field = fieldFrom(builder, definition, member);
    const fallback = member.value?.kind === "call" ? builder.externalName(beside(definition, member.value.callee)) : "";
    if (options.excluded?.includes(field.name) || isInjected(builder, field, fallback, options)) return [];
    if (options.isWrapped && !member.type) return [];
    const text = docstring?.parameters.get(field.name);
    const note = options.readsNotes ? field.annotation?.note : undefined;
    return {
      ...field,
      untyped: options.untyped,
      doc: note ? builder.data(note) : text ? supplied(at, text) : undefined,
    };
  });
  if (docstring) parts.description = supplied(at, docstring.summary);
  const only = options.unwrapsModel && fields.length === 1 && fields[0]?.annotation;
  const model = only && asDefinition(only.type);
  if (model && lineageOf(builder, model).kind !== "enum")
    return { ...parts, schema: schemaOfModel(run, model, options) ?? opaque(span) };
  const schema = objectOfFields(builder, span, fields);
  if (definition.declaration.hasRest) schema.content.rest = opaque(span);
  else if (options.closes) builder.set(schema, span, "additionalProperties", false);
  return { ...parts, schema: withDefinitions(builder, schema) };
}

function isInjected(builder: Builder, { annotation }: Field, fallback = "", { injected }: SignatureOptions): boolean {
  if (!annotation || !injected) return false;
  const { type, args, name, marks } = annotation;
  // `Context | None` and `Optional[Context]`
  const inner = type.node.kind === "binary" ? beside(type, type.node.left) : name === "Optional" ? args[0] : undefined;
  return [name, inner && builder.externalName(inner), fallback, ...marks].some((each) => injected.test(each ?? ""));
}

function withDefinitions(builder: Builder, root: Dict): Dict {
  const definitions = builder.object(root);
  for (const { name, schema } of builder.shared.values()) if (schema) builder.set(definitions, schema, name, schema);
  if (builder.shared.size > 0) builder.set(root, root, "$defs", definitions);
  return root;
}
