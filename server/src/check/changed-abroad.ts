import { isSameList } from "../common/grouping";
import type { Operation } from "../evaluator/language";
import { referencesOf } from "../references/bindings";
import { useOf } from "../references/flow/builtins";
import type { Reader } from "../references/flow/moves";
import { contains, spanOf } from "../values/access";
import type { Property, Value } from "../values/value";
import type { Usage } from "./usage";

const ADDS = new Set<Operation | undefined>(["push", "unshift", "extend", "insert"]);
const REPLACES = new Set<Operation | undefined>(["assign", "splice", "pop", "shift", "rearrange"]);

/** The evaluator sees what a file does to its own exports. This hides the fields of a request that other files change. */
export function asImportersLeave(body: Value, usage: Usage): Value {
  if (body.kind !== "object") return body;
  const properties = body.properties.map((property): Property => {
    const isInPlace = !body.slot && !property.value.slot && contains(body, property.value);
    const value = isInPlace ? property.value : afterChanges(property.value, usage);
    return value === property.value ? property : { ...property, value };
  });
  return isSameList(properties, body.properties) ? body : { ...body, properties };
}

function afterChanges(value: Value, usage: Usage): Value {
  const place = value.kind === "unknown" || value.kind === "alternatives" ? undefined : usage.placeAt(value);
  if (!place) return value;
  const own = [value.source.uri, usage.file.uri];
  const { readers, reached } = usage.usersOf(place, []);
  const passesItOn = ({ program, node }: Reader): boolean =>
    referencesOf(program)
      .parentsOf(node)
      .some((parent) => parent.kind === "assign" && reached.some((holder) => holder.node === parent));
  const abroad = readers.filter((reader) => !own.includes(reader.program.source.uri) && !passesItOn(reader));
  const unknown: Value = { kind: "unknown", gap: true, ...spanOf(value), slot: value.slot };
  if (abroad.some((reader) => reader.how === "writes" || REPLACES.has(operationOf(reader)))) return unknown;
  const grows = value.kind === "array" && abroad.some((reader) => ADDS.has(operationOf(reader)));
  return grows ? { ...value, items: [...value.items, { ...unknown, slot: undefined }] } : value;
}

export function operationOf({ program, node }: Reader): Operation | undefined {
  return node.kind === "call" ? useOf({ program, node }).operation : undefined;
}
