import { getPath } from "../../values/access";
import { replace } from "../../values/edit";
import type { JsonObject } from "../../values/value";
import { DOCS, requests } from "../common/examples";
import type { Rule } from "../rule";

const MIN_TASK_BUDGET = 20_000;

export const taskBudgetTooSmall: Rule = {
  id: "task-budget-too-small",
  level: "warning",
  summary: "A task budget is under 20,000 tokens.",
  why: `A task budget paces a whole tool loop, not one answer; \`max_tokens\` limits that. The API sets the floor per model,
and every refusal on record names 20,000.`,
  apiErrors: ["`task_budget.total` must be at least 20,000 tokens for this model."],
  source: `${DOCS}/build-with-claude/task-budgets`,
  example: requests(budgetOf(4096), budgetOf(64000)),
  request(body, _request, report) {
    const at = getPath(body, "output_config", "task_budget", "total");
    if (at.kind !== "number" || at.value >= MIN_TASK_BUDGET) return;
    const title = `Raise the task budget to ${MIN_TASK_BUDGET}`;
    report({
      at,
      message: `A task budget of ${at.value} tokens is too small. Use at least ${MIN_TASK_BUDGET}.`,
      fixes: () => [{ title, safety: "unsafe", edits: [replace(at, MIN_TASK_BUDGET)] }],
    });
  },
};

function budgetOf(total: number): JsonObject {
  return { output_config: { task_budget: { type: "tokens", total } } };
}
