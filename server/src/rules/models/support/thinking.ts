import { MIN_THINKING_BUDGET } from "../../common/settings";

/** Half the output, which leaves the other half for the answer. */
export function budgetWithin(maxTokens: number): number {
  return Math.max(MIN_THINKING_BUDGET, Math.floor(maxTokens / 2));
}
