import { isAtLeast } from "../../catalog/libraries";
import type { Run } from "../../evaluator/run";
import { fieldOf, opaque, type Term, textOf } from "../../evaluator/terms/terms";
import { built, builtList, type Part } from "../common/building";
import { termsIn } from "../common/terms";
import { type Dialect, sizeKeywords } from "./checks";
import { made, type ZodOf, type ZodSchema } from "./schema";
import { DRAFTS, MAX_NESTING, objectKeywords, plainKeywords, some, typeNamed, withKeywords } from "./writing";

/** The options of `z.toJSONSchema`. */
export interface Zod4Options {
  target?: "draft-2020-12" | "draft-07";
  io?: "input" | "output";
  /** Followed only for a request that is to be sent. Both forms mean the same, and findings read better without. */
  reused?: "inline" | "ref";
}

/** Writes what Zod 4's own converter does. */
export class Zod4Writer {
  private readonly dialect: Dialect;
  private readonly open = new Set<ZodSchema>();
  /** The parts that hold themselves. */
  private readonly names = new Map<ZodSchema, string>();
  private readonly definitions: Record<string, Term> = {};
  private readonly isInput: boolean;
  private readonly isDraft7: boolean;

  constructor(
    protected readonly run: Run,
    protected readonly root: ZodSchema,
    { target = "draft-2020-12", io }: Zod4Options,
  ) {
    this.dialect = { major: 4, target };
    this.isInput = io === "input";
    this.isDraft7 = target === "draft-07";
  }

  document(): Term {
    const { run, root, definitions } = this;
    const written = this.write(root);
    const shared = this.names.size > 0 ? built(run, root.span, definitions) : undefined;
    return withKeywords(run, written, { $schema: DRAFTS[this.dialect.target], [this.definitionsKey]: shared });
  }

  private get definitionsKey(): string {
    return this.isDraft7 ? "definitions" : "$defs";
  }

  /** `user` is the schema that it is a part of, where a reference to it stands. */
  protected write(schema: ZodSchema, user = schema): Term {
    const { run, open, names } = this;
    run.budget.spend(2);
    if (open.size > MAX_NESTING) return opaque(schema.span);
    if (open.has(schema) && schema === this.root) return built(run, user.span, { $ref: "#" });
    if (open.has(schema) && !names.has(schema)) names.set(schema, `__schema${names.size}`);
    if (!names.has(schema)) {
      open.add(schema);
      const form = this.formOf(schema);
      open.delete(schema);
      const written = withKeywords(run, form, schema.notes);
      const name = names.get(schema);
      if (name === undefined) return written;
      this.definitions[name] = written;
    }
    return built(run, user.span, { $ref: `#/${this.definitionsKey}/${names.get(schema)}` });
  }

  protected formOf(schema: ZodSchema): Term {
    const { run, dialect, isInput } = this;
    const { span } = schema;
    const of = (parts: Record<string, Part> | undefined): Term => (parts ? built(run, span, parts) : opaque(span));
    const part = (inner: ZodSchema): Term => this.write(inner, schema);
    // Draft-07 ignores whatever stands beside a reference.
    const around = (inner: ZodSchema): Term => {
      const written = part(inner);
      return this.isDraft7 && fieldOf(written, "$ref") ? of({ allOf: builtList(run, span, [written]) }) : written;
    };
    switch (schema.kind) {
      case "literal":
        return of({ type: schema.value.kind, const: schema.value });
      case "array":
        return of({ ...sizeKeywords(schema, "Items", dialect), type: "array", items: part(schema.item) });
      case "tuple":
        return of(this.tupleKeywords(schema));
      case "record":
        return of(this.recordKeywords(schema));
      case "object": {
        const { extra } = schema;
        const keywords = objectKeywords(
          run,
          schema,
          (member) =>
            part(member.schema.kind === "lazy" && member.schema.isGetter ? member.schema.resolve() : member.schema),
          (member) => this.isOptional(member),
        );
        const byPolicy = { strict: false, strip: isInput ? undefined : false, loose: of({}) };
        const catchall = typeof extra === "string" ? byPolicy[extra] : extra.kind !== "never" && part(extra);
        return of({ ...keywords, additionalProperties: catchall });
      }
      case "union": {
        const options = schema.options.map(part);
        const isExclusive = schema.discriminated && this.isFrom("4.1.13") !== false;
        return isExclusive ? of({ oneOf: builtList(run, span, options) }) : this.anyOf(schema, options);
      }
      case "nullable":
        return this.anyOf(schema, [part(schema.inner), of({ type: "null" })]);
      case "intersection":
        return this.intersectionOf(schema);
      case "optional":
      case "required":
      case "refined":
      case "preprocessed":
        return around(schema.inner);
      case "readonly":
        return withKeywords(run, around(schema.inner), { readOnly: true });
      case "default":
      case "catch":
        return withKeywords(run, around(schema.inner), {
          default: isInput && transforms(run, schema) ? undefined : schema.value,
        });
      case "transformed":
        return isInput ? around(schema.inner) : opaque(span);
      case "pipe":
        return around(isInput ? schema.inner : schema.out);
      case "lazy":
        return around(schema.resolve());
      default:
        return of(plainKeywords(run, schema, dialect));
    }
  }

  private tupleKeywords({ span, items, rest }: ZodOf<"tuple">): Record<string, Part> | undefined {
    const optional = items.map((item) => this.isOptional(item));
    if (optional.includes(undefined)) return undefined;
    const list = builtList(
      this.run,
      span,
      items.map((item) => this.write(item)),
    );
    const others = rest ? this.write(rest) : false;
    return {
      type: "array",
      ...(this.isDraft7 ? { items: list, additionalItems: others } : { prefixItems: list, items: others }),
      minItems: optional.lastIndexOf(false) + 1 || undefined,
      maxItems: rest ? undefined : items.length,
    };
  }

  private recordKeywords(schema: ZodOf<"record">): Record<string, Part> | undefined {
    const { key, value } = schema;
    if (key?.kind !== "string") return undefined;
    return { type: "object", propertyNames: this.write(key), additionalProperties: this.write(value, schema) };
  }

  /** Options that say no more than their types become a list of types. */
  private anyOf({ span }: ZodSchema, options: Term[]): Term {
    const { run } = this;
    const others = options.filter(
      (option) => option.kind !== "object" || option.content.entries.size !== 1 || !fieldOf(option, "type"),
    );
    if (others.length > 0 && others.every(({ kind }) => kind === "unknown")) return opaque(span);
    if (others.length > 0) return built(run, span, { anyOf: builtList(run, span, options) });
    const names = options.flatMap((option) => termsIn(fieldOf(option, "type"))).flatMap((name) => textOf(name) ?? []);
    return built(run, span, { type: typeNamed(run, span, names) });
  }

  /** Newer releases merge objects, in ways that are worked out only for plain ones without a common key. */
  private intersectionOf(schema: ZodOf<"intersection">): Term {
    const { run } = this;
    const { span } = schema;
    const sides = sidesOf(schema);
    const allOf = () =>
      built(run, span, {
        allOf: builtList(
          run,
          span,
          sides.map((side) => this.write(side)),
        ),
      });
    if (sides.some(({ kind }) => kind === "unread")) return opaque(span);
    if (this.isFrom("4.1.14") === false) return allOf();
    const objects = sides.flatMap((side) => (side.kind === "object" && !side.shape.rest ? [side] : []));
    if (objects.length < sides.length) return opaque(span);
    if (objects.some(({ notes }) => notes.description)) return allOf();
    const members = objects.flatMap(({ shape }) => [...shape.members]);
    const isPlain = objects.every(({ extra, notes }) => extra === "strip" && Object.keys(notes).length === 0);
    if (!isPlain || new Map(members).size < members.length || !this.isFrom("4.6.7")) return opaque(span);
    return this.write(
      made(schema, { kind: "object", extra: "strip", shape: { members: new Map(members), rest: undefined } }),
    );
  }

  /** Undefined for a range that reaches to both sides. A project that tells nothing counts as up to date. */
  private isFrom(least: string): boolean | undefined {
    const release = this.run.question.packageVersion("npm", "zod", this.root.span.source.uri);
    return !release || isAtLeast(release.version, least) || (release.exact ? false : undefined);
  }

  private isOptional(schema: ZodSchema, depth = 0): boolean | undefined {
    const inner = (part: ZodSchema) => this.isOptional(part, depth + 1);
    this.run.budget.spend(1);
    if (schema.kind === "unread" || depth > MAX_NESTING) return undefined;
    if (schema.kind === "optional" || schema.kind === "required") return schema.kind === "optional";
    // Zod looks through an outermost `catch` or `preprocess`, and takes most others for optional.
    const takesAnything = schema.kind === "catch" || schema.kind === "preprocessed";
    if (takesAnything && this.isInput && depth > 0) return inner(schema.inner) || undefined;
    if (schema.kind === "default") return this.isInput;
    if (schema.kind === "union") return some(schema.options.map(inner));
    if (schema.kind === "lazy") return inner(schema.resolve());
    if (schema.kind === "pipe" && !this.isInput) return inner(schema.out);
    if (schema.kind === "transformed" && !this.isInput) return undefined;
    return "inner" in schema && inner(schema.inner);
  }
}

function sidesOf({ sides }: ZodOf<"intersection">): ZodSchema[] {
  return sides.flatMap((side) =>
    side.kind === "intersection" && Object.keys(side.notes).length === 0 ? sidesOf(side) : [side],
  );
}

/** A default is of the output's type, so Zod leaves it out of the input's schema where the two may differ. */
function transforms({ budget }: Run, root: ZodSchema): boolean {
  const parts = new Set([root]);
  for (const part of parts) {
    budget.spend(1);
    if (part.kind === "transformed" || part.kind === "preprocessed") return true;
    for (const each of partsOf(part)) parts.add(each);
  }
  return false;
}

function partsOf(schema: ZodSchema): ZodSchema[] {
  switch (schema.kind) {
    case "object":
      return Array.from(schema.shape.members.values(), (member) => member.schema);
    case "array":
      return [schema.item];
    case "tuple":
      return schema.rest ? [...schema.items, schema.rest] : schema.items;
    case "record":
      return [schema.value];
    case "union":
      return schema.options;
    case "intersection":
      return schema.sides;
    case "pipe":
      return [schema.inner, schema.out];
    case "lazy":
      return [schema.resolve()];
    default:
      return "inner" in schema ? [schema.inner] : [];
  }
}
