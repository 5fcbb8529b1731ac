import { nameOf } from "../../evaluator/children";
import { asDefinition, beside, type Definition, isSubscript, spanBeside } from "../../evaluator/declarations";
import type { DeclaredMember } from "../../evaluator/syntax";
import { entryNamed } from "../common/shapes";
import { type Builder, HIDDEN, type Settings } from "./builder";

/** A class together with what it inherits. */
export interface Lineage {
  /** Undefined for a class whose schema cannot be told. */
  kind: "model" | "root" | "record" | "enum" | undefined;
  /** Each attribute with the class that declares it, inherited ones first. */
  members: Map<string, { member: DeclaredMember; owner: Definition }>;
  config: Settings;
  /** The `T` of `RootModel[T]`. */
  root?: { member: DeclaredMember; owner: Definition };
}

const KINDS = new Map<string | undefined, Lineage["kind"]>([
  ["BaseModel", "model"],
  ["OpenAISchema", "model"],
  ["RootModel", "root"],
  ["TypedDict", "record"],
  ["Enum", "enum"],
  ["StrEnum", "enum"],
  ["IntEnum", "enum"],
]);
const NEUTRAL_BASES = new Set<string | undefined>(["object", "Generic", "ABC", "str", "int", "float"]);
/** Methods by which a class writes its own schema. */
const OVERRIDES = /^(model_json_schema|schema|__get_pydantic_\w+__|__pydantic_init_subclass__|json_schema_extra)$/;
const MAX_CLASSES = 24;

export function lineageOf(builder: Builder, type: Definition): Lineage {
  const lineage: Lineage = { kind: undefined, members: new Map(), config: new Map() };
  const seen = new Set<object>();
  let isUntold = false;
  const configure = (settings: Settings): void => {
    for (const [key, setting] of settings) lineage.config.set(key, setting);
  };
  const add = (owner: Definition): void => {
    if (seen.has(owner.node)) return;
    seen.add(owner.node);
    const { bases, decorators, members, options } = owner.declaration;
    isUntold ||= seen.size > MAX_CLASSES || overridesSchema(owner);
    for (const base of isUntold ? [] : bases.toReversed()) {
      const isGeneric = base.kind === "member" && isSubscript(base);
      const found = builder.resolve(beside(owner, isGeneric ? base.object : base));
      const parent = asDefinition(found);
      const name = builder.standardName(found);
      if (parent) add(parent);
      else if (KINDS.has(name)) lineage.kind = KINDS.get(name);
      else isUntold ||= !NEUTRAL_BASES.has(name);
      if (name === "RootModel" && isGeneric)
        lineage.root = { owner, member: { name: owner.declaration.name, type: base.key } };
    }
    for (const decorator of decorators) {
      const name = builder.externalName(beside(owner, decorator.kind === "call" ? decorator.callee : decorator));
      const isConfigured = decorator.kind === "call" && decorator.keywords && entryNamed(decorator.keywords, "config");
      if (name === "dataclass" && !isConfigured) lineage.kind ??= "record";
      else isUntold ||= name !== "unique" && name !== "final";
    }
    for (const member of members) {
      const { name } = member.name;
      if (/^(model_config|Config|__pydantic_config__)$/.test(name)) configure(configIn(builder, owner, member));
      else if (member.type || lineage.kind === "enum") lineage.members.set(name, { member, owner });
    }
    configure(builder.settingsIn(owner, options));
  };
  add(type);
  if (lineage.kind === "root") lineage.root = lineage.members.get("root") ?? lineage.root;
  return isUntold ? { ...lineage, kind: undefined } : lineage;
}

/** `model_config = ConfigDict(…)`, or an inner class `Config`. */
function configIn(builder: Builder, owner: Definition, { name, value }: DeclaredMember): Settings {
  const found = builder.resolve(beside(owner, value ?? name));
  const { node } = found;
  if (node.kind === "object") return builder.settingsIn(found, node);
  if (node.kind === "call" && /^(ConfigDict|dict)$/.test(builder.externalName(beside(found, node.callee)) ?? ""))
    return builder.settingsIn(found, node.keywords);
  const inner = asDefinition(found);
  if (!inner || overridesSchema(inner) || inner.declaration.bases.length > 0)
    return new Map([[HIDDEN, { span: spanBeside(owner, name), value: found }]]);
  return new Map(
    inner.declaration.members.map(({ name, value = name }) => [
      name.name,
      { span: spanBeside(inner, { start: name.start, end: value.end }), value: beside(inner, value) },
    ]),
  );
}

function overridesSchema({ node }: Definition): boolean {
  if (node.kind !== "class") return false;
  const statics = node.statics.entries.map((entry) =>
    entry.kind === "entry" && entry.value.kind === "function" ? nameOf(entry.key) : undefined,
  );
  return [...statics, ...node.methods.keys()].some((name) => OVERRIDES.test(name ?? ""));
}
