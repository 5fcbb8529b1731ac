import type { Run } from "../../evaluator/run";
import { copyFields, fieldOf, opaque, type Term, textOf } from "../../evaluator/terms/terms";
import { built, builtList, type Part } from "../common/building";
import { termsIn } from "../common/terms";
import { type Dialect, sizeKeywords } from "./checks";
import type { ZodOf, ZodSchema } from "./schema";
import { DRAFTS, MAX_NESTING, objectKeywords, plainKeywords, some, typeNamed, withKeywords } from "./writing";

/** The options of `zodToJsonSchema`. */
export interface Zod3Options {
  target?: "jsonSchema7" | "openApi3";
  $refStrategy?: "root" | "none";
  pipeStrategy?: "all" | "input";
  strictUnions?: boolean;
}

const PRIMITIVES = new Set(["string", "number", "boolean", "null"]);

/** Writes what zod-to-json-schema does. */
export class Zod3Writer {
  private readonly dialect: Dialect;
  /** Where each part was first written, as a JSON pointer. */
  private readonly paths = new Map<ZodSchema, string>();
  private readonly open = new Set<ZodSchema>();
  private readonly isOpenApi: boolean;

  constructor(
    private readonly run: Run,
    private readonly options: Zod3Options,
  ) {
    this.isOpenApi = options.target === "openApi3";
    this.dialect = { major: 3, target: this.isOpenApi ? "openapi-3.0" : "draft-07" };
  }

  /** With a name, the schema is a definition that the root refers to. */
  document(root: ZodSchema, name?: Term): Term {
    const { run } = this;
    const $schema = DRAFTS[this.dialect.target];
    if (!name) return withKeywords(run, this.write(root, "#"), { $schema });
    const key = textOf(name);
    if (key === undefined) return built(run, name, { $ref: opaque(name), definitions: opaque(name), $schema });
    const $ref = `#/definitions/${key}`;
    return built(run, name, { $ref, definitions: built(run, name, { [key]: this.write(root, $ref) }), $schema });
  }

  /** `isMember` says that it is a property's own schema, where `required` tells that it is optional. */
  private write(schema: ZodSchema, path: string, isMember = false, user = schema): Term {
    const { run, paths, open } = this;
    run.budget.spend(2);
    if (open.size > MAX_NESTING || schema.kind === "unread") return opaque(schema.span);
    const $ref = paths.get(schema);
    if ($ref !== undefined && this.options.$refStrategy !== "none") return built(run, user.span, { $ref });
    if (open.has(schema)) return built(run, user.span, {});
    paths.set(schema, path);
    open.add(schema);
    const form = this.formOf(schema, path, isMember);
    open.delete(schema);
    return withKeywords(run, form, schema.notes);
  }

  private formOf(schema: ZodSchema, path: string, isMember: boolean): Term {
    const { run, dialect, isOpenApi } = this;
    const { span } = schema;
    const of = (parts: Record<string, Part> | undefined): Term => (parts ? built(run, span, parts) : opaque(span));
    const list = (...terms: Term[]): Term => builtList(run, span, terms);
    const at = (inner: ZodSchema, key: string): Term => this.write(inner, `${path}/${key}`, false, schema);
    const same = (inner: ZodSchema): Term => this.write(inner, path, isMember, schema);
    switch (schema.kind) {
      case "date":
        return of({ type: "string", format: "date-time" });
      case "literal": {
        const { value } = schema;
        if (value.kind === "null") return of({ type: "object" });
        return of({ type: value.kind, ...(isOpenApi ? { enum: list(value) } : { const: value }) });
      }
      case "array": {
        const items = schema.item.kind === "any" ? undefined : at(schema.item, "items");
        return of({ type: "array", items, ...sizeKeywords(schema, "Items", dialect) });
      }
      case "tuple": {
        const { items, rest } = schema;
        const written = list(...items.map((item, index) => at(item, `items/${index}`)));
        const others = rest ? { additionalItems: at(rest, "additionalItems") } : { maxItems: items.length };
        return of({ type: "array", minItems: items.length, items: written, ...others });
      }
      case "record": {
        const { key, value } = schema;
        const isPlain = !key || (key.kind === "string" && key.checks.length === 0);
        if (!isPlain && (key.kind !== "enum" || isOpenApi)) return opaque(span);
        const propertyNames = key?.kind === "enum" ? of({ enum: key.values }) : undefined;
        return of({ type: "object", additionalProperties: at(value, "additionalProperties"), propertyNames });
      }
      case "object": {
        const { extra } = schema;
        const keywords = objectKeywords(
          run,
          schema,
          (member, key) =>
            this.write(member.schema, `${path}/properties/${key}`, true, { ...schema, span: member.entry }),
          (member) => this.isOptional(member),
        );
        const catchall = typeof extra === "string" ? extra === "loose" : at(extra, "additionalProperties");
        return of({ ...keywords, additionalProperties: catchall });
      }
      case "union":
        return this.unionOf(schema, at);
      case "intersection":
        return of(this.intersectionKeywords(schema, at));
      case "optional":
        return isMember ? same(schema.inner) : of({ anyOf: list(of({ not: of({}) }), at(schema.inner, "anyOf/1")) });
      case "nullable": {
        const { inner } = schema;
        if (inner.kind === "unread") return opaque(span);
        if (isPrimitive(inner))
          return of(
            isOpenApi
              ? { type: inner.kind, nullable: true }
              : { type: list(...[inner.kind, "null"].map((name) => typeNamed(run, span, [name]))) },
          );
        if (!isOpenApi) return of({ anyOf: list(at(inner, "anyOf/0"), of({ type: "null" })) });
        const written = same(inner);
        return withKeywords(run, fieldOf(written, "$ref") ? of({ allOf: list(written) }) : written, { nullable: true });
      }
      case "default":
        return withKeywords(run, same(schema.inner), { default: schema.value });
      case "pipe":
        if (this.options.pipeStrategy === "input") return same(schema.inner);
        return of({ allOf: list(at(schema.inner, "allOf/0"), at(schema.out, "allOf/1")) });
      case "lazy":
        return same(schema.resolve());
      default:
        return "inner" in schema ? same(schema.inner) : of(plainKeywords(run, schema, dialect));
    }
  }

  private unionOf({ span, options }: ZodOf<"union">, at: (inner: ZodSchema, key: string) => Term): Term {
    const { run } = this;
    if (!this.isOpenApi) {
      const read = options.filter(({ kind }) => kind !== "unread");
      const isShort = [isPrimitive, isBareLiteral, isEnum].some((test) => read.every(test));
      if (isShort && read.length < options.length) return opaque(span);
      const kinds = options.map(({ kind }) => kind);
      if (options.every(isPrimitive)) return built(run, span, { type: typeNamed(run, span, kinds) });
      if (isShort) return this.enumOf(span, options);
    }
    const written = options.map((option, index) => at(option, `anyOf/${index}`));
    const kept = written.filter(
      (each) => !this.options.strictUnions || each.kind !== "object" || each.content.entries.size > 0,
    );
    return kept.length > 0 ? built(run, span, { anyOf: builtList(run, span, kept) }) : opaque(span);
  }

  private enumOf(span: ZodSchema["span"], options: ZodSchema[]): Term {
    const { run } = this;
    const terms = options.flatMap((option) => {
      if (option.kind !== "enum") return option.kind === "literal" ? [option.value] : [];
      return termsIn(option.values);
    });
    if (terms.some(({ kind }) => kind === "unknown")) return opaque(span);
    const distinct = new Map(terms.map((term) => ["value" in term && term.value, term]));
    const type = typeNamed(
      run,
      span,
      terms.map(({ kind }) => kind),
    );
    return built(run, span, { type, enum: builtList(run, span, [...distinct.values()]) });
  }

  /** Closed objects are opened, since each would refuse the other's keys. */
  private intersectionKeywords(
    { span, sides }: ZodOf<"intersection">,
    at: (inner: ZodSchema, key: string) => Term,
  ): Record<string, Part> {
    const { run } = this;
    const all = sides.flatMap((side, index) => {
      const written = at(side, `allOf/${index}`);
      if (written.kind !== "object") return { ...opaque(written), gap: true };
      const nested = fieldOf(written, "allOf");
      if (nested?.kind === "array" && textOf(fieldOf(written, "type")) !== "string") return termsIn(nested);
      const fields = copyFields(written.content);
      const others = fieldOf(written, "additionalProperties");
      if (others?.kind === "boolean" && !others.value) fields.entries.delete("additionalProperties");
      return run.derivedDict(written, fields);
    });
    return { allOf: builtList(run, span, all) };
  }

  /** The converter tries the schema on `undefined`, which runs the program's own refinements. */
  private isOptional(schema: ZodSchema, depth = 0): boolean | undefined {
    const inner = (part: ZodSchema) => this.isOptional(part, depth + 1);
    this.run.budget.spend(1);
    if (depth > MAX_NESTING) return undefined;
    switch (schema.kind) {
      case "optional":
      case "catch":
      case "any":
      case "unknown":
        return true;
      case "default":
        // A default that its own schema refuses is too rare to leave every other one unknown.
        return true;
      case "unread":
      case "preprocessed":
        return undefined;
      case "string":
      case "boolean":
        return schema.coerced ? schema.checks.length === 0 || undefined : false;
      case "refined":
      case "pipe":
        return inner(schema.inner) === false ? false : undefined;
      case "intersection":
        return schema.sides.some((side) => inner(side) === false) ? false : undefined;
      case "union":
        return !schema.discriminated && some(schema.options.map(inner));
      case "lazy":
        return inner(schema.resolve());
      default:
        return "inner" in schema && inner(schema.inner);
    }
  }
}

function isPrimitive({ kind, checks }: ZodSchema): boolean {
  return PRIMITIVES.has(kind) && checks.length === 0;
}

function isBareLiteral({ kind, notes }: ZodSchema): boolean {
  return kind === "literal" && !notes.description;
}

function isEnum({ kind }: ZodSchema): boolean {
  return kind === "enum";
}
