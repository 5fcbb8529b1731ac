import { get } from "../../../values/access";
import type { Value } from "../../../values/value";
import { convertBlock } from "../../foreign/support/convert-block";
import { isInResult } from "./place";
import type { Mismatch } from "./walk";

const verdicts = new WeakMap<Value, boolean>();

/** The mismatch is one row of a tool's raw output, given as a list where blocks belong. The list is the one mistake. */
export function isResultData(mismatch: Mismatch): boolean {
  const { list } = mismatch;
  if (!list || !isInResult(mismatch)) return false;
  const verdict = verdicts.get(list) ?? list.items.every(isData);
  verdicts.set(list, verdict);
  return verdict;
}

function isData(item: Value): boolean {
  if (item.kind !== "object") return item.kind === "number" || item.kind === "boolean" || item.kind === "array";
  const isBareText = item.properties.length === 1 && get(item, "text").kind !== "absent";
  return get(item, "type").kind === "absent" && !isBareText && !convertBlock(item);
}
