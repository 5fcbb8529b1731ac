import { nameOf } from "../../evaluator/children";
import { beside, type Definition, Resolver, spanBeside, type Written } from "../../evaluator/declarations";
import type { Run } from "../../evaluator/run";
import type { ObjectNode } from "../../evaluator/syntax";
import { type Dict, type Entry, entryAt, gapOf, opaque, type Term, typed } from "../../evaluator/terms/terms";
import type { Json, Span } from "../../values/value";
import { builtList, supplied } from "../common/building";

export interface SchemaOptions {
  ignoresAliases?: boolean;
}

/** A named argument, or an entry of a configuration. */
export interface Setting {
  /** The whole `key=value`. */
  span: Span;
  value: Written;
}

/** Under `HIDDEN` stands what may supply other keys. */
export type Settings = Map<string, Setting>;
export const HIDDEN = "**";

const STANDARD_MODULES =
  /^(\w+$|(typing(_extensions)?|pydantic(?!\.v1)|instructor|annotated_types|dataclasses|enum|abc|datetime|uuid|pathlib|collections)\.)/;
const MAX_DATA_DEPTH = 16;

/** The state of making one JSON Schema. No text spells its values as JSON, so all of them are derived. */
export class Builder extends Resolver {
  /** What goes into `$defs`, by class. A class that is still being read has no schema yet. */
  readonly shared = new Map<Definition["node"], { name: string; schema?: Dict; isUsed?: true }>();
  /** A model has settings, which the dataclasses and typed dictionaries inside it may take over. */
  isConfigured = false;

  constructor(
    run: Run,
    readonly options: SchemaOptions = {},
  ) {
    super(run);
  }

  object(span: Span, fields: Record<string, Term | Json | undefined> = {}): Dict {
    const object = this.run.derivedDict(span, { entries: new Map(), rest: undefined });
    for (const [key, value] of Object.entries(fields)) if (value !== undefined) this.set(object, span, key, value);
    return object;
  }

  /** A schema of which nothing is known, but to which keywords can be added. */
  open(span: Span): Dict {
    return this.run.derivedDict(span, { entries: new Map(), rest: opaque(span) });
  }

  list(span: Span, terms: Term[]): Term {
    return builtList(this.run, span, terms);
  }

  set(object: Dict, span: Span, key: string, value: Term | Json): void {
    const term = typeof value === "object" && value !== null ? (value as Term) : supplied(span, value);
    object.content.entries.set(key, entryAt(span, term));
  }

  /** The last part of the name of a global, or of something from outside the project. */
  externalName(written: Written): string | undefined {
    return this.resolve(written).external?.split(".").at(-1);
  }

  /** Likewise, but only for Python's and Pydantic's own names. Another module's `BaseModel` may have any settings. */
  standardName(written: Written): string | undefined {
    return STANDARD_MODULES.test(this.resolve(written).external ?? "") ? this.externalName(written) : undefined;
  }

  text(written: Written | undefined): string | undefined {
    const node = written && this.resolve(written).node;
    return node?.kind === "constant" && typeof node.value === "string" ? node.value : undefined;
  }

  /** The value of a literal, through the names of constants. */
  data(written: Written, depth = 0): Term {
    const found = this.resolve(written);
    const { node } = found;
    const span = spanBeside(found, node);
    if (node.kind === "constant") return supplied(span, node.value);
    if (node.kind === "template") return typed(span, "string", []);
    if (depth > MAX_DATA_DEPTH) return opaque(span);
    if (node.kind === "list") {
      const items = node.items.map((item) =>
        item.kind === "spread" ? gapOf(span) : this.data(beside(found, item), depth + 1),
      );
      return this.list(span, node.broken ? [...items, gapOf(span)] : items);
    }
    if (node.kind !== "object") return opaque(span);
    const settings = this.settingsIn(found, node);
    const entries = new Map<string, Entry>();
    for (const [key, { span, value }] of settings)
      if (key !== HIDDEN) entries.set(key, entryAt(span, this.data(value, depth + 1)));
    return this.run.derivedDict(span, { entries, rest: settings.has(HIDDEN) ? opaque(span) : undefined });
  }

  settingsIn(owner: Written, object: ObjectNode | undefined): Settings {
    const settings: Settings = new Map();
    const hide = (): void =>
      void settings.set(HIDDEN, { span: spanBeside(owner, owner.node), value: beside(owner, owner.node) });
    for (const entry of object?.entries ?? []) {
      const key = entry.kind === "entry" && entry.key.kind === "constant" ? nameOf(entry.key) : undefined;
      if (key === undefined) hide();
      else settings.set(key, { span: spanBeside(owner, entry), value: beside(owner, entry.value) });
    }
    if (object?.broken) hide();
    return settings;
  }
}
