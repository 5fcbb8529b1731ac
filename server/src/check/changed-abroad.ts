import { isSameList } from "../common/grouping";
import { belongsToTests } from "../common/test-files";
import { nameOf } from "../evaluator/children";
import type { Operation } from "../evaluator/language";
import { CONSTRUCTOR } from "../evaluator/syntax";
import { chainOf, referencesOf } from "../references/bindings";
import { fieldOf } from "../references/fields";
import { changesByName, useOf } from "../references/flow/builtins";
import type { Reader } from "../references/flow/moves";
import { contains, spanOf } from "../values/access";
import type { Property, Value } from "../values/value";
import type { Usage } from "./usage";

const ADDS = new Set<Operation | undefined>(["push", "unshift", "extend", "insert"]);
const REPLACES = new Set<Operation | undefined>(["assign", "splice", "pop", "shift", "rearrange"]);

/** The evaluator sees what a file does to its own exports. This hides the fields of a request that other files change. */
export function asImportersLeave(body: Value, usage: Usage): Value {
  if (body.kind !== "object") return body;
  const asLeft = (value: Value): Value => {
    if (value.kind !== "alternatives")
      return !body.slot && !value.slot && contains(body, value) ? value : afterChanges(value, usage);
    const options = value.options.map((option) => ({ ...option, value: asLeft(option.value) }));
    return options.every((each, at) => each.value === value.options[at]?.value) ? value : { ...value, options };
  };
  const properties = body.properties.map((property): Property => {
    const value = asLeft(property.value);
    return value === property.value ? property : { ...property, value };
  });
  return isSameList(properties, body.properties) ? body : { ...body, properties };
}

function afterChanges(value: Value, usage: Usage): Value {
  const place = value.kind === "unknown" ? undefined : usage.placeAt(value);
  if (!place) return value;
  const own = [value.source.uri, usage.file.uri];
  const { readers, reached } = usage.usersOf(place, []);
  const passesItOn = ({ program, node }: Reader): boolean =>
    referencesOf(program)
      .parentsOf(node)
      .some((parent) => parent.kind === "assign" && reached.some((holder) => holder.node === parent));
  const isUnseen = (reader: Reader): boolean =>
    !own.includes(reader.program.source.uri) ||
    changesByName(reader, reader.path[0]) ||
    (reader.how === "writes" && isInSetter(reader, usage));
  const abroad = readers.filter((reader) => !passesItOn(reader) && isUnseen(reader));
  const unknown: Value = { kind: "unknown", gap: true, ...spanOf(value), slot: value.slot };
  if (abroad.some((reader) => reader.how === "writes" || REPLACES.has(operationOf(reader)))) return unknown;
  const grows = value.kind === "array" && abroad.some((reader) => ADDS.has(operationOf(reader)));
  return grows ? { ...value, items: [...value.items, { ...unknown, slot: undefined }] } : value;
}

/** It stands in a property's setter, or in a method that another file than this one names. */
function isInSetter(write: Reader, { file, files }: Usage): boolean {
  const chain = chainOf(write);
  const index = chain.findIndex(({ kind }) => kind === "function");
  const [method, owner] = index < 0 ? [] : chain.slice(index);
  const key = owner?.kind === "class" ? [...owner.methods].find(([, each]) => each === method)?.[0] : undefined;
  // Readers keep a setter under a key that no code can name or, in an object, inside an unknown.
  if (key?.includes(" ") || owner?.kind === "other") return true;
  const name = owner?.kind === "entry" ? nameOf(owner.key) : key;
  const uses = name && name !== CONSTRUCTOR ? fieldOf(name, write.program, files).members : [];
  return uses.some(({ program: { source } }) => source.uri !== file.uri && !belongsToTests(source.uri, files));
}

export function operationOf({ program, node }: Reader): Operation | undefined {
  return node.kind === "call" ? useOf({ program, node }).operation : undefined;
}
