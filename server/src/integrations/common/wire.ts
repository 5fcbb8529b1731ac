import { isUncertain, itemsOf, spanOf } from "../../values/access";
import type { ObjectValue, Property, Span, Value } from "../../values/value";

/** Parameters that the SDK's beta calls take for themselves. */
export const SDK_ONLY = ["betas", "workspace_id", "user_profile_id"];

/** Changes the properties of an object, on each of its branches. */
function withProperties(value: Value, change: (properties: Property[]) => Property[]): Value {
  if (value.kind === "object") return { ...value, properties: change(value.properties) };
  if (value.kind !== "alternatives") return value;
  return { ...value, options: value.options.map((each) => ({ ...each, value: withProperties(each.value, change) })) };
}

export function withoutProperties(value: Value, keys: string[]): Value {
  return withProperties(value, (properties) => properties.filter(({ key }) => !keys.includes(key)));
}

/** Adds a field that the SDK supplies. It stands at `span`, but no text spells it. */
export function withProperty(object: Value, key: string, value: Value, span: Span): Value {
  return withProperties(object, (properties) => [
    ...properties.filter((each) => each.key !== key),
    propertyAt(span, key, value),
  ]);
}

/** An object with the value under one key changed. Anything else stays as it is. */
export function withChanged(object: Value, key: string, change: (value: Value) => Value): Value {
  if (object.kind !== "object") return object;
  return withProperties(object, (properties) =>
    properties.map((each) => (each.key === key ? { ...each, value: change(each.value) } : each)),
  );
}

export function propertyAt(span: Span, key: string, value: Value): Property {
  return { kind: "property", ...spanOf(span), key, keyEnd: span.end, valueStart: span.start, value };
}

export function objectAt(span: Span, properties: Property[], open = false): ObjectValue {
  return { kind: "object", ...spanOf(span), derived: true, properties, open };
}

/** Layers of headers, of which later ones win. */
export function mergeHeaders(span: Span, layers: Value[]): ObjectValue {
  const headers = new Map<string, Property>();
  let open = false;
  for (const layer of layers) {
    if (isUncertain(layer) || layer.kind === "array" || (layer.kind === "object" && layer.open)) {
      open = true;
      for (const [key, header] of headers)
        headers.set(key, { ...header, value: { kind: "unknown", ...spanOf(header.value) } });
    }
    for (const property of layer.kind === "object" ? layer.properties : []) {
      const key = property.key.toLowerCase();
      const value = property.value.kind === "array" ? commaList(property.value) : property.value;
      if (value.kind === "null" || value.kind === "absent") headers.delete(key);
      else headers.set(key, { ...property, key, value });
    }
  }
  return objectAt(span, [...headers.values()], open);
}

function commaList(list: Value): Value {
  const names = itemsOf(list).map((item) => (item.kind === "string" ? item.value : undefined));
  if (names.includes(undefined)) return { kind: "unknown", ...spanOf(list) };
  return { kind: "string", value: names.join(","), ...spanOf(list), derived: true };
}
