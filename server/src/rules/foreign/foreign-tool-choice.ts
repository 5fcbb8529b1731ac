import { objectShapeNamed } from "../../catalog/request-shape";
import type { Request } from "../../request/request";
import { get, stringAt } from "../../values/access";
import { type DraftObject, replace } from "../../values/edit";
import type { Value } from "../../values/value";
import { chat, DOCS, QUESTION, TIDES_TOOL } from "../common/examples";
import { isPlaceholder } from "../common/placeholder";
import type { Rule } from "../rule";
import { foreignLevel } from "../shape/support/place";
import { conversionFixes } from "./support/conversion";
import { convertToolChoice } from "./support/convert-parameter";

export const foreignToolChoice: Rule = {
  id: "foreign-tool-choice",
  level: "error",
  anyMaker: true,
  summary: "`tool_choice` is a string, or an object in another API's format.",
  why: `Claude's \`tool_choice\` is always an object whose \`type\` is \`auto\`, \`any\`, \`tool\` or \`none\`. OpenAI's
\`"required"\` is \`{"type": "any"}\`, and its function form is \`{"type": "tool", "name": …}\`.`,
  apiErrors: ["tool_choice: Input should be an object"],
  source: `${DOCS}/agents-and-tools/tool-use/define-tools`,
  example: {
    bad: chat([QUESTION], { tools: [TIDES_TOOL], tool_choice: "auto" }),
    good: chat([QUESTION], { tools: [TIDES_TOOL], tool_choice: { type: "auto" } }),
  },
  request(body, request, report) {
    const choice = get(body, "tool_choice");
    const draft = convertToolChoice(choice) ?? toolNamedAsType(choice, request);
    if (!draft || isPlaceholder(choice)) return;
    const problem = choice.kind === "string" ? "cannot be a string" : "is not in Claude's format";
    report({
      at: choice,
      level: foreignLevel(request),
      message: `"tool_choice" ${problem}. Use { "type": "${draft.type}"${draft.name ? ', "name": …' : ""} }.`,
      covers: [choice],
      fixes: () => conversionFixes([replace(choice, draft)], draft.name ? "unsafe" : "safe"),
    });
  },
};

function toolNamedAsType(choice: Value, { tools }: Request): DraftObject | undefined {
  const name = stringAt(choice, "type");
  if (name === undefined || objectShapeNamed("Request").fields.get("tool_choice")?.shape.tagged.has(name))
    return undefined;
  return tools.some((tool) => tool.name === name) ? { type: "tool", name } : undefined;
}
