import { asDefinition, beside, spanBeside, type Written } from "../../evaluator/declarations";
import { type Dict, fieldOf, isScalar, opaque, type Term, textOf } from "../../evaluator/terms/terms";
import type { Span } from "../../values/value";
import { type Annotation, annotationOf, isEllipsis } from "./annotations";
import type { Builder } from "./builder";
import { applySettings } from "./constraints";
import { referenceTo } from "./models";

type Keywords = Record<string, string | number | boolean>;

const formatted = (format: string, more?: Keywords): Keywords => ({ type: "string", format, ...more });

const PLAIN_TYPES = new Map<string | undefined, Keywords>(
  Object.entries<Keywords>({
    str: { type: "string" },
    int: { type: "integer" },
    float: { type: "number" },
    bool: { type: "boolean" },
    StrictStr: { type: "string" },
    StrictInt: { type: "integer" },
    StrictFloat: { type: "number" },
    StrictBool: { type: "boolean" },
    PositiveInt: { type: "integer", exclusiveMinimum: 0 },
    NonNegativeInt: { type: "integer", minimum: 0 },
    PositiveFloat: { type: "number", exclusiveMinimum: 0 },
    NonNegativeFloat: { type: "number", minimum: 0 },
    bytes: formatted("binary"),
    datetime: formatted("date-time"),
    date: formatted("date"),
    time: formatted("time"),
    timedelta: formatted("duration"),
    UUID: formatted("uuid"),
    Path: formatted("path"),
    EmailStr: formatted("email"),
    AnyUrl: formatted("uri", { minLength: 1 }),
    HttpUrl: formatted("uri", { minLength: 1, maxLength: 2083 }),
    Any: {},
    object: {},
  }),
);
/** `conint(ge=1)` */
const CONSTRAINED = /^con(int|float|str)$/;
const MAX_DEPTH = 24;

/** The schema of a type with its own constraints, such as an item of a list has. */
function schemaOfType(builder: Builder, written: Written, depth: number): Dict {
  const annotation = annotationOf(builder, written);
  const schema = bareSchemaOf(builder, annotation, spanBeside(written, written.node), depth);
  return applySettings(builder, schema, annotation.settings);
}

export function bareSchemaOf(builder: Builder, annotation: Annotation, span: Span, depth: number): Dict {
  const { type, args } = annotation;
  const { node } = type;
  builder.run.budget.spend(2);
  if (depth > MAX_DEPTH || annotation.marks.has("SkipJsonSchema")) return builder.open(span);
  const inner = (each: Written | undefined): Dict =>
    each ? schemaOfType(builder, each, depth + 1) : builder.object(span);
  const definition = asDefinition(type);
  if (definition) return (args.length === 0 && referenceTo(builder, definition, span)) || builder.open(span);
  if (node.kind === "constant" && node.value === null) return builder.object(span, { type: "null" });
  if (node.kind === "binary" && node.operator === "|")
    return unionOf(builder, span, [inner(beside(type, node.left)), inner(beside(type, node.right))]);
  if (node.kind === "call") {
    const plain = PLAIN_TYPES.get(CONSTRAINED.exec(builder.externalName(beside(type, node.callee)) ?? "")?.[1]);
    if (plain) return applySettings(builder, builder.object(span, plain), builder.settingsIn(type, node.keywords));
  }
  const name = builder.standardName(type);
  const [first, second] = args;
  switch (name) {
    case "Optional":
      return unionOf(builder, span, [inner(first), builder.object(span, { type: "null" })]);
    case "Union":
      return unionOf(builder, span, args.map(inner));
    case "Literal":
      return choiceOf(
        builder,
        span,
        args.map((each) => builder.data(each)),
        args.length === 1,
      );
    case "list":
    case "List":
    case "Sequence":
      return builder.object(span, { type: "array", items: inner(first) });
    case "set":
    case "Set":
    case "frozenset":
      return builder.object(span, { type: "array", items: inner(first), uniqueItems: true });
    case "tuple":
    case "Tuple": {
      if (!first || (second && isEllipsis(second))) return builder.object(span, { type: "array", items: inner(first) });
      const prefixItems = builder.list(span, args.map(inner));
      return builder.object(span, { type: "array", prefixItems, minItems: args.length, maxItems: args.length });
    }
    case "dict":
    case "Dict":
    case "Mapping": {
      const values = inner(second);
      const isFree = values.content.entries.size === 0 && !values.content.rest;
      const map = builder.object(span, { type: "object", additionalProperties: isFree || values });
      // Keys of some types add `propertyNames`.
      if (first && !/^(str|int|Any)$/.test(builder.externalName(first) ?? "")) map.content.rest = opaque(span);
      return map;
    }
  }
  const plain = PLAIN_TYPES.get(name);
  return plain ? builder.object(span, plain) : builder.open(span);
}

/** The schema of a `Literal` or an enum. */
export function choiceOf(builder: Builder, span: Span, values: Term[], isConstant = false): Dict {
  const [first] = values;
  if (!first || !values.every(isScalar)) return builder.open(span);
  const [type, other] = new Set(
    values.map((value) => (value.kind === "number" && Number.isInteger(value.value) ? "integer" : value.kind)),
  );
  const choice = isConstant ? { const: first } : { enum: builder.list(span, values) };
  return builder.object(span, { ...choice, type: other ? undefined : type });
}

/** Unions inside a union are merged, and null comes last. */
function unionOf(builder: Builder, span: Span, members: Dict[]): Dict {
  const branches = members.flatMap((member) => {
    const nested = member.content.entries.size === 1 ? fieldOf(member, "anyOf") : undefined;
    return nested?.kind === "array" ? nested.content.map(({ term }) => term) : [member];
  });
  const isNull = (branch: Term): boolean => textOf(fieldOf(branch, "type")) === "null";
  const ordered = [...branches.filter((branch) => !isNull(branch)), ...branches.filter(isNull).slice(0, 1)];
  const [only, other] = ordered;
  return only?.kind === "object" && !other ? only : builder.object(span, { anyOf: builder.list(span, ordered) });
}
