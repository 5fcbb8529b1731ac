import type { Block } from "../../request/conversation";
import type { Request } from "../../request/request";
import { get, isSet, propertyOf, stringAt } from "../../values/access";
import { remove } from "../../values/edit";
import { answered, DOCS, RESULT } from "../common/examples";
import { fixWith } from "../common/fixes";
import { showsAllTools } from "../common/tools";
import type { Fault, Rule } from "../rule";
import { quote } from "../wording";
import { isProgrammatic } from "./support/answers";

const FAILED = { ...RESULT, content: "The tide service timed out.", status: "failed" };

export const invalidResultStatus: Rule = {
  id: "invalid-result-status",
  level: "error",
  summary: "A result has a `status` beside `is_error`, or stays running where async calls are not possible.",
  why:
    '`status: "failed"` takes the place of `is_error`. A call can stay running only when the model itself called a ' +
    "custom tool from `tools`.\n\nIt is a warning on models before Opus 4.8, which are not listed as " +
    "supporting async calls.",
  apiErrors: ["only when the call's tool is a custom tool that the request defines"],
  source: `${DOCS}/agents-and-tools/tool-use/async-tool-errors`,
  example: { bad: answered([{ ...FAILED, is_error: true }]), good: answered([FAILED]) },
  blocks: {
    tool_result(result, request, report) {
      const status = propertyOf(result.value, "status");
      if (status?.value.kind !== "string") return;
      const state = status.value.value;
      const flag = propertyOf(result.value, "is_error");
      if (flag && isSet(flag.value) && ["running", "completed", "failed"].includes(state)) {
        const agrees = flag.value.kind === "boolean" && flag.value.value === (state === "failed");
        report({
          at: flag,
          message: '"is_error" cannot stand beside "status". Keep "status", whose "failed" means the same.',
          fixes: () => fixWith('Remove "is_error"', agrees ? "safe" : "unsafe", [remove(flag)]),
        });
      }
      const obstacle = state === "running" && obstacleToRunning(result.call, request);
      if (!obstacle) return;
      const fixes = fixWith('Remove "status", which ends the call here', "unsafe", [remove(status)]);
      report({ at: status.value, ...obstacle, covers: [status], fixes: () => fixes });
    },
  },
};

function obstacleToRunning(call: Block | undefined, request: Request): Pick<Fault, "message" | "level"> | undefined {
  const { target, tools } = request;
  if (isProgrammatic(call))
    return { message: "A call from code execution cannot stay running. Send its final result." };
  const name = call && stringAt(call.value, "name");
  if (call && name !== undefined) {
    const mayBeCustom =
      !showsAllTools(request) || tools.some((tool) => tool.type === "custom" && (tool.name ?? name) === name);
    if (!mayBeCustom || isSet(get(call.value, "toolset_name")))
      return { message: `${quote(name)} is not a custom tool of this request, so its call cannot stay running.` };
  }
  if (target.model?.asyncTools !== false) return undefined;
  return { message: `${target.modelId} does not support async tool calls. Send the final result.`, level: "warning" };
}
