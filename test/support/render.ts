import { Marked, readKey, UNKNOWN_SPREAD, UNKNOWN_VALUE } from "./cases";

/**
 * Writes a case with brackets and commas, one entry a line and a comment above each, and records the marked places.
 * `syntax` has: comment, key(name, depth), scalar(value), lastComma, and for programs unknown and spread(isArray).
 */
export function renderBrackets(value, syntax, head = "") {
  const out = { text: head, marks: [], comments: 0 };
  write(value, 0, syntax, out);
  return out;
}

export function hasUnknowns(value) {
  if (typeof value === "symbol") return true;
  return value !== null && typeof value === "object" && Object.values(value).some(hasUnknowns);
}

/** The case without its marks. */
export function plain(value) {
  if (value instanceof Marked) return plain(value.value);
  if (Array.isArray(value)) return value.map(plain);
  if (value === null || typeof value !== "object") return value;
  const entries = Object.entries(value).filter(([, member]) => member !== undefined);
  return Object.fromEntries(entries.map(([key, member]) => [readKey(key).name, plain(member)]));
}

function write(value, depth, syntax, out) {
  const start = out.text.length;
  if (value instanceof Marked) {
    write(value.value, depth, syntax, out);
    const isContainer = value.value !== null && typeof value.value === "object";
    out.marks.push({ start, end: isContainer ? undefined : out.text.length });
  } else if (value === UNKNOWN_VALUE) out.text += syntax.unknown;
  else if (value === null || typeof value !== "object") out.text += syntax.scalar(value);
  else writeContainer(value, depth, syntax, out);
}

function writeContainer(container, depth, syntax, out) {
  const isArray = Array.isArray(container);
  const entries = Object.entries(container).filter(([, value]) => value !== undefined);
  const newLine = `\n${"  ".repeat(depth + 1)}`;
  const [open, close] = isArray ? "[]" : (syntax.braces?.(depth) ?? "{}");
  out.text += open;
  entries.forEach(([key, value], index) => {
    if (syntax.comment) out.text += `${newLine}${syntax.comment} note ${++out.comments}.`;
    out.text += newLine;
    if (value === UNKNOWN_SPREAD) out.text += syntax.spread(isArray);
    else {
      if (!isArray) writeKey(key, depth, syntax, out);
      write(value, depth + 1, syntax, out);
    }
    out.text += index < entries.length - 1 ? "," : syntax.lastComma;
  });
  out.text += entries.length > 0 ? `\n${"  ".repeat(depth)}${close}` : close;
}

function writeKey(key, depth, syntax, out) {
  const { name, isMarked } = readKey(key);
  const [spelt, separator] = syntax.key(name, depth);
  if (isMarked) out.marks.push({ start: out.text.length, end: out.text.length + spelt.length });
  out.text += spelt + separator;
}
