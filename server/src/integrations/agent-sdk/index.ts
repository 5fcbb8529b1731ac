import type { Integration } from "../../evaluator/integration";
import { resultOf } from "../../evaluator/invocation";
import { expose } from "../../evaluator/operations/escape";
import { dottedNameOf } from "../../evaluator/terms/origins";
import { fieldOf } from "../../evaluator/terms/terms";
import { argumentEntry, built } from "../common/building";
import { functionSign } from "../common/call-signs";
import { offerAlone } from "../common/lone-tools";
import { publishedSchema } from "../common/mcp-schemas";
import { offerTools } from "../common/offers";

const PACKAGES = /^@anthropic-ai\/claude-(agent-sdk|code)$/;
const MAKERS = /^@anthropic-ai\/claude-(?:agent-sdk|code)\.(tool|createSdkMcpServer)$/;
const VIA = { library: "agent-sdk" };

/** The tools of the Agent SDK for TypeScript. */
export const agentSdk: Integration = {
  language: "typescript",
  packages: PACKAGES,
  signs: [functionSign(/@anthropic-ai\/claude-(?:agent-sdk|code)["']/, "definition", MAKERS)],
  call(callee, call) {
    const { run, scope, span, args } = call;
    const maker = MAKERS.exec(dottedNameOf(callee) ?? "")?.[1];
    if (!maker) return undefined;
    for (const { term } of args) expose(run, term);
    if (maker === "createSdkMcpServer") {
      const tools = fieldOf(args[0]?.term, "tools");
      if (tools) offerTools(scope, tools, VIA);
      return resultOf(callee, call);
    }
    const tool = built(run, span, {
      name: argumentEntry(call, 0),
      description: argumentEntry(call, 1),
      input_schema: argumentEntry(call, 2, (shape) => publishedSchema(call, shape, 1)),
    });
    offerAlone(scope, tool, VIA);
    return tool;
  },
};
