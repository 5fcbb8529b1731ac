import { beside, type Written } from "../../evaluator/declarations";
import type { Integration } from "../../evaluator/integration";
import { type Invocation, resultOf } from "../../evaluator/invocation";
import type { CallNode } from "../../evaluator/syntax";
import { dottedNameOf } from "../../evaluator/terms/origins";
import { type Dict, fieldOf, opaque, type Term } from "../../evaluator/terms/terms";
import { built, entryIn, type Part } from "../common/building";
import { isNamed } from "../common/call-signs";
import { offerAlone } from "../common/lone-tools";
import { offerTools } from "../common/offers";
import { entryNamed } from "../common/shapes";
import { rootPlaceOf } from "../common/terms";
import { decorating, decoratorSign } from "../pydantic/decorators";
import { inputSchemaOf } from "./schemas";

const PACKAGES = /^claude_(agent|code)_sdk(\.|$)/;
const MAKERS = /^claude_(?:agent|code)_sdk\.(tool|SdkMcpTool|create_sdk_mcp_server)$/;
const VIA = { library: "agent-sdk-python" };

const makerOf = (callee: Term): string | undefined => MAKERS.exec(dottedNameOf(callee) ?? "")?.[1];

/** The tools of the Agent SDK for Python. */
export const agentSdkPython: Integration = {
  language: "python",
  packages: PACKAGES,
  signs: [
    decoratorSign(
      /\bfrom\s+claude_(?:agent|code)_sdk\s+import[\w\s,(]{0,2000}?\b(?:tool|SdkMcpTool|create_sdk_mcp_server)\b|\bimport\s+claude_(?:agent|code)_sdk\b/,
      isNamed(MAKERS),
    ),
  ],
  call(callee, call) {
    const { node, args, keywords, scope } = call;
    const maker = makerOf(callee);
    const given = args.map(({ term }) => term);
    if (maker === "SdkMcpTool") return toolFrom(call, node, given, keywords);
    if (maker === "create_sdk_mcp_server") {
      const tools = fieldOf(keywords, "tools") ?? given[2];
      if (tools?.kind === "array") offerTools(scope, tools, VIA);
      return resultOf(callee, call);
    }
    return decorating(
      callee,
      call,
      (term) => makerOf(term) === "tool",
      (made) => toolFrom(call, node?.callee.kind === "call" ? node.callee : undefined, made.args, made.keywords),
    );
  },
};

/** `maker` is the call that has the name, the description and the schema. */
function toolFrom(call: Invocation, maker: CallNode | undefined, args: Term[], keywords: Dict | undefined): Dict {
  const { run, scope, span } = call;
  const given = (index: number, key: string, convert = (term: Term): Term => term): Part =>
    args[index] ? convert(args[index]) : (entryIn(keywords, key, convert) ?? opaque(span));
  const tool = built(run, span, {
    name: given(0, "name"),
    description: given(1, "description"),
    input_schema: given(2, "input_schema", (term) => inputSchemaOf(run, term, schemaWritten(call, maker))),
  });
  if (keywords) run.usage.taken.add(keywords, true);
  offerAlone(scope, tool, VIA);
  return tool;
}

function schemaWritten({ run }: Invocation, maker: CallNode | undefined): Written | undefined {
  const place = rootPlaceOf(run, maker);
  const node = maker?.args[2] ?? (maker?.keywords && entryNamed(maker.keywords, "input_schema"));
  return place && node && node.kind !== "spread" ? beside(place, node as Written["node"]) : undefined;
}
