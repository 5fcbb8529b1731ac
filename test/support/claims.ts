/** Whether all that a value claims to know is true of some data. Alternatives of one choice must agree on the option. */
export function holdsFor(value, data) {
  const seen = new Set();
  const shared = choicesIn(value).filter((choice) => seen.has(choice) || !seen.add(choice));
  return matches(value, data, new Map(shared.map((choice) => [choice, undefined])), () => true);
}

function choicesIn(value) {
  const inner = value.items ?? (value.properties ?? value.options ?? []).map((each) => each.value);
  return [...(value.choice ? [value.choice] : []), ...inner.flatMap(choicesIn)];
}

/** Many ways to match lead to the same picks, and what follows need be tried only once for them. */
function oncePerPicks(check) {
  const answers = new Map();
  return (picks) => {
    const key = [...picks.values()].join();
    if (!answers.has(key)) answers.set(key, check(picks));
    return answers.get(key);
  };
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
      const from = (index) => {
        const property = value.properties[index];
        if (!property) return rest;
        const later = from(index + 1);
        return oncePerPicks((next) => matches(property.value, data[property.key], next, later));
      };
      return from(0)(picks);
    }
    default:
      return value.value === data && rest(picks);
  }
}

function matchesItems(items, data, picks, rest) {
  const steps = items.map(() => []);
  const from = (index, at) => {
    if (index === items.length) return (next) => at === data.length && rest(next);
    steps[index][at] ??= oncePerPicks((next) => matchesItem(items[index], index, at, next));
    return steps[index][at];
  };
  const matchesItem = (item, index, at, next) => {
    if (item.kind === "absent") return from(index + 1, at)(next);
    if (item.kind === "alternatives")
      return someOption(item, next, (option, picked) => matchesItem(option, index, at, picked));
    if (!item.gap) return at < data.length && matches(item, data[at], next, from(index + 1, at + 1));
    return [...data.keys(), data.length].slice(at).some((end) => from(index + 1, end)(next));
  };
  return from(0, 0)(picks);
}

/** Only the picks of choices that occur more than once are kept. */
function someOption({ choice, options }, picks, check) {
  const picking = (index) => (picks.has(choice) ? new Map(picks).set(choice, index) : picks);
  return options.some(({ value }, index) => (picks.get(choice) ?? index) === index && check(value, picking(index)));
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
