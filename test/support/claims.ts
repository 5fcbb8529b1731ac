/** Whether all that a value claims to know is true of some data. Alternatives of one choice must agree on the option. */
export function holdsFor(value, data) {
  return matches(value, data, new Map(), () => true);
}

/** `rest` checks what follows, under the options that were picked so far. */
function matches(value, data, picks, rest) {
  switch (value.kind) {
    case "absent":
      return data === undefined && rest(picks);
    case "unknown":
      return (!value.type || (value.gap && data === undefined) || value.type === typeOf(data)) && rest(picks);
    case "alternatives":
      return someOption(value, picks, (option, next) => matches(option, data, next, rest));
    case "array":
      return Array.isArray(data) && matchesItems(value.items, data, picks, rest);
    case "object": {
      if (typeOf(data) !== "object") return false;
      const keys = value.properties.map(({ key }) => key);
      if (!value.open && Object.keys(data).some((key) => !keys.includes(key))) return false;
      const from = (index) => (next) => {
        const property = value.properties[index];
        return property ? matches(property.value, data[property.key], next, from(index + 1)) : rest(next);
      };
      return from(0)(picks);
    }
    default:
      return value.value === data && rest(picks);
  }
}

function matchesItems([item, ...items], data, picks, rest) {
  if (!item) return data.length === 0 && rest(picks);
  if (item.kind === "absent") return matchesItems(items, data, picks, rest);
  if (item.kind === "alternatives")
    return someOption(item, picks, (option, next) => matchesItems([option, ...items], data, next, rest));
  if (!item.gap)
    return data.length > 0 && matches(item, data[0], picks, (next) => matchesItems(items, data.slice(1), next, rest));
  if (items[0]?.gap) return matchesItems(items, data, picks, rest);
  return [...data.keys(), data.length].some((skipped) => matchesItems(items, data.slice(skipped), picks, rest));
}

function someOption({ choice, options }, picks, check) {
  return options.some(
    ({ value }, index) => (picks.get(choice) ?? index) === index && check(value, new Map(picks).set(choice, index)),
  );
}

function typeOf(data) {
  return data === null ? "null" : Array.isArray(data) ? "array" : typeof data;
}

/** How many scalars a value knows for sure. */
export function countKnown(value) {
  if (value.kind === "object") return value.properties.reduce((sum, property) => sum + countKnown(property.value), 0);
  if (value.kind === "array") return value.items.reduce((sum, item) => sum + countKnown(item), 0);
  return "value" in value ? 1 : 0;
}
