import { findToolType } from "../../catalog/tool-types";
import type { Request } from "../../request/request";
import { get, isUnset } from "../../values/access";
import type { LoopFacts } from "../../values/reading";
import type { ObjectValue } from "../../values/value";
import { isThinkingOn, thinkingTypeOf } from "../common/settings";
import type { Rule } from "../rule";
import { programs, REQUEST, TOOL_USE_DOCS } from "./support/examples";
import { choiceTypeOf, offersTools } from "./support/replies";

export const uncheckedFirstBlock: Rule = {
  id: "unchecked-first-block",
  level: "warning",
  summary: "The reply's first block is taken for the text or the tool call, although another block can come first.",
  why: `A reply is a list of blocks. Thinking comes before the text, and the models from Claude 5 on think unless told
not to. With tools, a reply may open with a sentence and then the call, or with the call alone.

Pick the block by its \`type\`. There is no finding where only one kind of block can come first.`,
  source: `${TOOL_USE_DOCS}/handle-tool-calls`,
  example: programs(
    `${REQUEST}\nconsole.log(reply.content[0].text);`,
    `${REQUEST}\nconsole.log(reply.content.find((block) => block.type === "text")?.text);`,
  ),
  request(body, request, report) {
    const { call } = request.subject;
    if (!call?.loop) return;
    for (const { at, as } of call.loop.firstBlockReads) {
      const reason = as === "text" ? beforeText(body, request, call.loop) : beforeCall(body, request);
      if (!reason) continue;
      const [what, type] = as === "text" ? ["text", "text"] : ["the tool call", "tool_use"];
      report({
        at,
        message: `The first block is not always ${what}: ${reason}. Pick the block whose type is "${type}".`,
        related: [{ at: call.span, message: "The reply comes from this request." }],
      });
    }
  },
};

function beforeText(body: ObjectValue, request: Request, { looksForCalls }: LoopFacts): string | undefined {
  const choice = choiceTypeOf(body);
  if (choice === "any" || choice === "tool") return "a forced tool call opens the reply";
  const thinking = thinkingReason(body, request);
  if (thinking || choice !== "auto") return thinking;
  const serverTool = request.tools.find((tool) => findToolType(tool.type)?.runsOn === "server");
  if (serverTool) return `a call to ${serverTool.name ?? serverTool.type} can come first`;
  return offersTools(body) && !looksForCalls ? "a tool call can come first" : undefined;
}

/** A forced call skips both thinking and text. */
function beforeCall(body: ObjectValue, request: Request): string | undefined {
  if (choiceTypeOf(body) !== "auto" || !offersTools(body)) return undefined;
  return thinkingReason(body, request) ?? "text can come before it";
}

function thinkingReason(body: ObjectValue, { target }: Request): string | undefined {
  if (isUnset(get(body, "thinking")))
    return target.model?.thinksByDefault ? `${target.modelId} thinks by default, and thinking comes first` : undefined;
  return isThinkingOn(thinkingTypeOf(body)) ? "thinking is on, and comes first" : undefined;
}
