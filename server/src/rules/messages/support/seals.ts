import type { Block } from "../../../request/conversation";
import { get, isUnset, stringAt } from "../../../values/access";
import type { Value } from "../../../values/value";
import { isBlank, isThinking } from "../../common/blocks";

/** How OpenAI's reasoning items and encrypted content begin, and Gemini's stand-in for a signature. */
const FOREIGN_SEAL = /^(\{"|rs_|gAAAAA|skip_thought_signature)/;

export function isUnsigned(block: Block): boolean {
  return isThinking(block) && (isUnset(sealOf(block)) || isBlank(sealOf(block)) || hasForeignSeal(block));
}

export function hasForeignSeal(block: Block): boolean {
  return FOREIGN_SEAL.test(stringAt(block.value, sealKey(block)) ?? "");
}

/** The field by which the API knows a thinking block for its own. */
export function sealKey({ type }: Block): string {
  return type === "thinking" ? "signature" : "data";
}

export function sealOf(block: Block): Value {
  return get(block.value, sealKey(block));
}
