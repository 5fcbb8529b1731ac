import { contains, isKnown } from "../../values/access";
import { type Draft, Kept } from "../../values/edit";
import type { ObjectValue, Property, Range, Span } from "../../values/value";
import { lineStartAt } from "./lines";
import type { Page } from "./page";
import { isOwn, isSpread } from "./places";

/** Calls whose result is what they are given, so that their arguments have the users of that result. */
const PASSES_ON = /\b(dict|freeze|getenv|get|cast|[A-Z]\w*)\s*$/;
const ARGUMENT = /(\w\(|,)\s*$/;
/** The start of a statement that keeps a value for other code: a module's constant, a field, a function's result. */
const KEEPS = /^((export |const |let |var )*[\w$]+\s*[:=]|export |\s*(return|this|self|static|private|readonly)\b)|=>/;
const FALLBACK = /(\?\?|\|\||\bor|,)\s*$/;
const MEMBER_ASSIGNED = /((?<!\b(this|self))\.\w+|\])\s*=\s*$/;
const LOOK_BACK = 200;

/** The value can be rewritten where it stands, which leaves other branches and other callers as they are. */
export function isForThisUse(property: Property, object: ObjectValue, draft: Draft, page: Page): boolean {
  const { value, varies = false } = property;
  if (!isKnown(value) || value.derived || !isOwn(value, page)) return false;
  if (contains(property, value) && !isSpread(property, object, page)) return varies;
  if (contains(object, value)) return !value.slot;
  // Kept text may hold names that mean nothing there.
  if (holdsKeptText(draft)) return false;
  const users = usersOf(value, page);
  return users === "call" || (users === "function" && varies);
}

export function isArgument(span: Span, page: Page): boolean {
  return isOwn(span, page) && usersOf(span, page) === "call";
}

/** The entry names a setting, and the value is its fallback, as in `env.MODEL ?? "a"` or `getenv("MODEL", "a")`. */
export function namesFallback({ source, valueStart, end, value }: Property, page: Page): boolean {
  const isName = /^[\w$.#]+$/.test(source.text.slice(valueStart, end));
  return isName && !value.slot && (!isOwn(value, page) || FALLBACK.test(textBefore(value, page)));
}

/** A later assignment to the key gives it this value, so taking the entry away would not help. */
export function isAssignedElsewhere(property: Property, page: Page): boolean {
  const { value } = property;
  return !contains(property, value) && isOwn(value, page) && MEMBER_ASSIGNED.test(textBefore(value, page));
}

/** Who sees a change to a written value: the one call that it is an argument of, its own function, or any code. */
function usersOf(value: Range, page: Page): "call" | "function" | "any" {
  const { text } = page.source;
  let { start } = value;
  for (let literal = page.outline.literalAround(start); literal; literal = page.outline.literalAround(start)) {
    if (literal.keywords && !PASSES_ON.test(textBefore(literal, page))) return "call";
    start = literal.start;
  }
  const before = textBefore({ start }, page);
  if (ARGUMENT.test(before) && !PASSES_ON.test(before.replace(/\(\s*$/, ""))) return "call";
  const line = text.slice(lineStartAt(text, start), start);
  return KEEPS.test(line) || /^\s*[?:]?\s*$/.test(line) ? "any" : "function";
}

function holdsKeptText(draft: Draft | undefined): boolean {
  return draft instanceof Kept || (typeof draft === "object" && Object.values(draft ?? {}).some(holdsKeptText));
}

function textBefore({ start }: Pick<Range, "start">, { source }: Page): string {
  return source.text.slice(Math.max(0, start - LOOK_BACK), start);
}
