import type { Invocation } from "../../evaluator/invocation";
import type { Run } from "../../evaluator/run";
import { spanIn } from "../../evaluator/scope";
import {
  type Dict,
  type Entry,
  fieldOf,
  gapOf,
  leavesOf,
  opaque,
  type Term,
  textOf,
} from "../../evaluator/terms/terms";
import { keySpan } from "../../values/access";
import { built, builtList, entryIn, type Part } from "../common/building";
import { type Chat, offerChat } from "../common/chat-models";
import { choiceNamed, choiceOfTool, forcedTool, mayThink } from "../common/conversions";
import { argumentsOf, type Making, makingOf, settingIn, textIn } from "../common/options";
import { isPython, termsIn } from "../common/terms";
import { isZod } from "../zod/zod";
import { prefillIn } from "./messages";
import { modelOf, viaOf } from "./models";
import { TEXT_AGENT } from "./names";
import { schemaOf, toolListOf, toolOf } from "./tools";

export const AGENT_OPTIONS = {
  exact: ["model", "llm", "tools", "responseFormat"],
  prose: ["systemPrompt", "system_prompt"],
};

/** `model.bindTools(tools, options)` */
export function offerBinding(call: Invocation, result: Term, model: Term): void {
  const { run } = call;
  const options = optionsOf(call, result, "tools");
  // What Python does with `strict` is not established.
  const strict = isPython(run) ? undefined : settingIn(options, "strict");
  const tools = settingIn(options, "tools", (list) => toolListOf(run, list, strict));
  // Python stops forcing when the model thinks.
  const isDropped = isPython(run) && thinks(run, model);
  const choice = isDropped ? undefined : settingIn(options, "tool_choice", (term) => choiceOf(run, term));
  offer(call, { model, fields: { tools, tool_choice: choice }, rest: options.content.rest });
}

/** By default, `withStructuredOutput` makes a tool of the schema and forces it. */
export function offerStructuredOutput(call: Invocation, result: Term, model: Term): void {
  const { run, scope, node, span } = call;
  const options = optionsOf(call, result, "schema");
  const method = settingIn(options, "method")?.term ?? options.content.rest;
  const schema = fieldOf(options, "schema");
  if (!schema || (method && !/^function_?[cC]alling$/.test(textOf(method) ?? ""))) return;
  const at = node?.callee.kind === "member" ? spanIn(scope, node.callee.key) : span;
  const tool = toolOf(run, schema) ?? toolOfSchema(run, schema, options);
  const forced = forcedTool(run, at, tool);
  const fields = thinks(run, model) ? { tools: forced.tools } : forced;
  offer(call, { model, fields, via: viaOf(run, "structured") });
}

/** `model.invoke(messages)` */
export function offerPrefill(call: Invocation, model: Term): void {
  const messages = prefillIn(call.run, call.args[0]?.term);
  if (messages) offer(call, { model, fields: { messages } });
}

/** The agents of LangChain, LangGraph and Deep Agents. */
export function offerAgent(call: Invocation, result: Term): void {
  const { run, span } = call;
  const options = optionsOf(call, result, ...(isPython(run) ? positionsOf(result) : []));
  const format = isPython(run) ? undefined : forcedFormat(options, result);
  const listed = settingIn(options, "tools", (list) => toolListOf(run, toolsOfNode(list)));
  if (TEXT_AGENT.test(makingOf(result)?.name ?? "")) return;
  const model = settingIn(options, ["model", "llm"])?.term ?? opaque(span);
  const hasMiddleware = settingIn(options, "middleware") !== undefined;
  const via = {
    ...viaOf(run, isPython(run) ? "agent" : format && (isZod(format.term) ? "agent-format" : "tool-strategy")),
    condition: hasMiddleware ? "unless middleware changes it" : undefined,
  };
  const at = format && keySpan(format);
  const fields: Record<string, Part> = {
    system: textIn(options, AGENT_OPTIONS.prose),
    tools: listed,
    tool_choice: at && built(run, at, { type: "any" }),
  };
  // The agent adds a tool for the format.
  if (format) fields.tools = builtList(run, span, [...termsIn(listed?.term), gapOf(format)]);
  offer(call, { model, fields, via, rest: options.content.rest });
}

function offer(call: Invocation, chat: Omit<Chat, "read" | "via"> & Partial<Chat>): void {
  offerChat(call, { read: (term) => modelOf(call.run, term), via: viaOf(call.run), ...chat });
}

function optionsOf({ run, span }: Invocation, result: Term, ...positional: string[]): Dict {
  return argumentsOf(run, span, makingOf(result) as Making, positional);
}

function positionsOf(agent: Term): string[] {
  return makingOf(agent)?.method === "initialize_agent" ? ["tools", "llm"] : ["model", "tools"];
}

function thinks(run: Run, model: Term): boolean {
  return leavesOf(model).some((leaf) => {
    const found = modelOf(run, leaf);
    return typeof found === "object" && mayThink(found.fields.thinking);
  });
}

function choiceOf(run: Run, choice: Term): Term {
  if (choice.kind === "string") return choiceNamed(run, choice) ?? choiceOfTool(run, choice, choice);
  return /^(auto|none|any|tool)$/.test(textOf(fieldOf(choice, "type")) ?? "") ? choice : opaque(choice);
}

function toolOfSchema(run: Run, schema: Term, options: Dict): Term {
  // Python takes the name from a JSON Schema's title.
  const name = isPython(run) ? (entryIn(schema, "title") ?? opaque(schema)) : (settingIn(options, "name") ?? "extract");
  return built(run, schema, { name, description: opaque(schema), input_schema: schemaOf(run, schema) });
}

/** `createAgent` forces a tool for a bare schema and for `toolStrategy`. */
function forcedFormat(options: Dict, agent: Term): Entry | undefined {
  const format = makingOf(agent)?.method === "createAgent" ? settingIn(options, "responseFormat") : undefined;
  return format && (isZod(format.term) || makingOf(format.term)?.method === "toolStrategy") ? format : undefined;
}

/** An agent also takes its tools as a `ToolNode`. */
function toolsOfNode(tools: Term): Term {
  const making = makingOf(tools);
  return (making?.method === "ToolNode" && making.args[0]) || tools;
}
