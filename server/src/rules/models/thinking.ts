import { get, stringAt } from "../../values/access";
import type { Value } from "../../values/value";

export const MIN_THINKING_BUDGET = 1024;

export function thinkingTypeOf(body: Value): string | undefined {
  return stringAt(get(body, "thinking"), "type");
}

/** Half the output, which leaves the other half for the answer. */
export function budgetWithin(maxTokens: number): number {
  return Math.max(MIN_THINKING_BUDGET, Math.floor(maxTokens / 2));
}
