import { nameOf } from "../../evaluator/children";
import { beside, Resolver, spanBeside, type Written } from "../../evaluator/declarations";
import type { Sign } from "../../evaluator/integration";
import { builtInAt } from "../../evaluator/slice/built-ins";
import type { Expression, ObjectNode } from "../../evaluator/syntax";
import { gapOf, opaque, scalar, type Term, textOf } from "../../evaluator/terms/terms";
import { built, builtList, toolCalled } from "../common/building";
import { offerLiteral } from "../common/literals";
import { entryNamed } from "../common/shapes";
import { snapshot } from "../common/snapshot";
import { routeFor } from "./route";

/** The options of the project's own client, which force a tool: `llm.complete({ model, tools, toolChoice })`. */
export const choice: Sign = {
  text: /\btool_?[cC]hoice["']?\s*[:=]\s*\{[^{}]*\btype["']?\s*:\s*["'](?:tool|any)["']/,
  on: "object",
  kind: "literal",
  matches({ node, parent }) {
    const options = node as ObjectNode;
    const isGiven = entryNamed(options, "toolChoice") || (parent?.node.kind === "call" && !builtInAt(parent));
    return Boolean(isGiven && forcingIn(options) && entryNamed(options, "tools"));
  },
  read(place, scope) {
    const { run } = scope;
    const resolver = new Resolver(run);
    const options = beside(place, place.node as ObjectNode);
    const span = spanBeside(place, options.node);
    if (run.usage.taken.of(span) || !routeFor(run)) return;
    const part = ({ node, scope }: Written, key: string): Written | undefined => {
      const holder = node.kind === "call" ? node.keywords : node;
      const value = holder?.kind === "object" ? entryNamed(holder, key) : undefined;
      return value && resolver.resolve({ node: value as Expression, scope });
    };
    const text = (owner: Written, key: string): Term => {
      const found = part(owner, key);
      return found?.node.kind === "constant" ? scalar(spanBeside(found, found.node), found.node.value) : opaque(span);
    };
    const list = part(options, "tools");
    const tools = (list?.node.kind === "list" ? list.node.items : []).map((item) => {
      if (!list || item.kind === "spread") return gapOf(span);
      const name = text(resolver.resolve(beside(list, item)), "name");
      return toolCalled(run, spanBeside(list, item), name);
    });
    const forcing = beside(place, forcingIn(place.node as ObjectNode) as ObjectNode);
    const [model, type] = [text(options, "model"), text(forcing, "type")];
    // A body with the API's own keys may still be fitted to its model.
    const isBody = part(options, "max_tokens") && part(options, "tool_choice");
    const fields = built(run, span, {
      model: !isBody && textOf(model)?.startsWith("claude-") ? model : undefined,
      tools: tools.length > 0 ? builtList(run, span, tools) : opaque(span),
      tool_choice: built(run, spanBeside(place, forcing.node), {
        type,
        name: textOf(type) === "tool" ? text(forcing, "name") : undefined,
      }),
    });
    offerLiteral(scope, span, { role: "fields", value: snapshot(run, fields) });
  },
};

/** The AI SDK's has a `toolName`. */
function forcingIn(options: ObjectNode): ObjectNode | undefined {
  const forcing = entryNamed(options, "toolChoice") ?? entryNamed(options, "tool_choice");
  if (forcing?.kind !== "object" || entryNamed(forcing, "toolName")) return undefined;
  return /^(tool|any)$/.test(nameOf(entryNamed(forcing, "type") ?? forcing) ?? "") ? forcing : undefined;
}
