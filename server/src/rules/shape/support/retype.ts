import { objectShapeFor, type Shape } from "../../../catalog/request-shape";
import { get, isGap, textsIn, typeOf } from "../../../values/access";
import { type Draft, insert, keep, remove, replace, unset } from "../../../values/edit";
import { dataOf } from "../../../values/json";
import type { JsonType, Value } from "../../../values/value";
import { asInput, asText, EMPTY_INPUT_SCHEMA } from "../../common/drafts";
import { changeTo, textBlock } from "../../common/fixes";
import { mediaSourceOf } from "../../common/media";
import { DEFAULT_MAX_TOKENS } from "../../common/settings";
import { convertBlock } from "../../foreign/support/convert-block";
import type { Fix } from "../../rule";
import { meantLiteral } from "./literals";
import { isBlockShape, isInResult } from "./place";
import type { Mismatch } from "./walk";

/** The repair for a value of the wrong JSON type, when its meaning can be told. */
export function retypeFixes(mismatch: Mismatch): Fix[] {
  const fix =
    emptyFix(mismatch) ?? parseFix(mismatch) ?? fieldFix(mismatch) ?? flattenFix(mismatch) ?? wrapFix(mismatch);
  if (fix) return [fix];
  const { value, shape } = mismatch;
  if (!shape.literals) return shape.types.includes("string") && value.kind !== "null" ? stringifyFixes(value) : [];
  const literal = value.kind === "number" ? meantLiteral(String(value.value), shape.literals) : undefined;
  return literal ? [changeTo(value, literal, "unsafe")] : [];
}

export function stringifyFixes(value: Value): Fix[] {
  const lines = textsIn(value);
  if (value.kind === "array" && lines.length > 0 && lines.length === value.items.length)
    return [rewrite("Join the strings", "unsafe", value, lines.join("\n"))];
  const text = asText(value);
  const safety = value.kind === "object" || value.kind === "array" ? "unsafe" : "safe";
  return text === undefined ? [] : [rewrite("Write the value as a string", safety, value, text)];
}

/** `null` or `false` that stands for "none". */
function emptyFix({ value, list, shape, owners: [owner, outer] }: Mismatch): Fix | undefined {
  const isOff = value.kind === "boolean" && !value.value && !shape.types.includes("string");
  if (value.kind !== "null" && !isOff) return undefined;
  if (list) return { title: "Remove the item", safety: "safe", edits: [remove(value)] };
  if (!owner) return undefined;
  const { key } = owner.property;
  if (!owner.shape.required.includes(key))
    return { title: `Remove "${key}"`, safety: isOff ? "unsafe" : "safe", edits: [unset(owner.object, key)] };
  if (key === "max_tokens") return changeTo(value, DEFAULT_MAX_TOKENS, "unsafe");
  const holdsNothingElse = owner.object.properties.length === 2 && !owner.object.open && outer;
  if (!holdsNothingElse || (key !== "content" && key !== "text")) return undefined;
  const title = `Remove the empty ${key === "text" ? "block" : "message"}`;
  return { title, safety: "unsafe", edits: [remove(owner.object)] };
}

/** JSON text where the data itself belongs. */
function parseFix({ value, shape }: Mismatch): Fix | undefined {
  const parsed = value.kind === "string" ? dataOf(value.value) : undefined;
  if (parsed === undefined || parsed === null) return undefined;
  const type = (Array.isArray(parsed) ? "array" : typeof parsed) as JsonType;
  return shape.types.includes(type) ? rewrite("Write the value without quotes", "safe", value, parsed) : undefined;
}

function fieldFix({ value, list, shape, owners: [owner] }: Mismatch): Fix | undefined {
  if (list || !owner) return undefined;
  const { key } = owner.property;
  const inner = value.kind === "object" && value.properties.length === 1 ? get(value, key) : undefined;
  if (inner && shape.types.some((type) => type === typeOf(inner)))
    return rewrite(`Use the inner "${key}"`, "safe", value, keep(inner));
  const draft = fieldDraft(key, value);
  return draft === undefined ? undefined : rewrite(`Make "${key}" an object`, "unsafe", value, draft);
}

function fieldDraft(key: string, value: Value): Draft | undefined {
  if (key === "input") return asInput(value);
  if (key === "source") return mediaSourceOf(value);
  const isBlank = value.kind === "null" || value.kind === "boolean" || (value.kind === "array" && !value.items[0]);
  if (key === "input_schema") return isBlank ? EMPTY_INPUT_SCHEMA : undefined;
  if (value.kind !== "boolean") return undefined;
  if (key === "cache_control") return { type: "ephemeral" };
  if (key === "thinking") return { type: "adaptive" };
  return key === "citations" ? { enabled: value.value } : undefined;
}

function flattenFix({ value, list }: Mismatch): Fix | undefined {
  if (!list || value.kind !== "array" || value.items.some(isGap)) return undefined;
  const edits = [insert(list, value.items.map(keep), value), remove(value)];
  return { title: "Put the items in the outer array", safety: "safe", edits };
}

function wrapFix(mismatch: Mismatch): Fix | undefined {
  const { value, shape } = mismatch;
  if (!shape.items) {
    const object = wrapped(value, shape);
    return object === undefined ? undefined : rewrite("Wrap the value in an object", "safe", value, object);
  }
  const item = isItem(value, shape.items) ? keep(value) : wrapped(value, shape.items);
  const isData = item === undefined || (isInResult(mismatch) && value.kind !== "object");
  return isData ? undefined : rewrite("Wrap the value in an array", "safe", value, [item]);
}

function isItem(value: Value, shape: Shape): boolean {
  if (value.kind !== "object") return shape.types.some((type) => type === typeOf(value));
  const object = objectShapeFor(shape, value);
  if (isBlockShape(shape) && convertBlock(value)) return true;
  return object?.required.some((key) => get(value, key).kind !== "absent") === true;
}

/** The object that a bare string is short for. */
function wrapped(value: Value, shape: Shape): Draft | undefined {
  if (typeOf(value) !== "string") return undefined;
  if (isBlockShape(shape)) return textBlock(keep(value));
  if (shape.tagKey === "role") return { role: "user", content: keep(value) };
  return value.kind === "string" && shape.tagged.has(value.value) ? { type: keep(value) } : undefined;
}

function rewrite(title: string, safety: Fix["safety"], value: Value, draft: Draft): Fix {
  return { title, safety, edits: [replace(value, draft)] };
}
