import { nameOf, type SyntaxNode } from "../../evaluator/children";
import type { Integration, Sign } from "../../evaluator/integration";
import { type Invocation, withArguments } from "../../evaluator/invocation";
import { dottedNameAt } from "../../evaluator/slice/built-ins";
import { inside } from "../../evaluator/slice/places";
import { valuesOf } from "../../evaluator/slice/summaries";
import { CONSTRUCTOR, type ListNode } from "../../evaluator/syntax";
import { dottedNameOf, keyOf, libraryOf, parentOf } from "../../evaluator/terms/origins";
import type { Opaque, Term } from "../../evaluator/terms/terms";
import { entryIn, toolCalled } from "../common/building";
import { callSign, callsFunction, callsMethod, isNamed } from "../common/call-signs";
import { offerFrameworkTool, offerModel } from "../common/chat-models";
import { convertedList } from "../common/conversions";
import { offerForLikelyModels } from "../common/likely-model";
import { holderOf } from "../common/literals";
import { keptCall } from "../common/options";
import { isPython } from "../common/terms";
import { decorating, decoratorSign } from "../pydantic/decorators";
import { PREFILL_SIGN, RUNS_MODEL } from "./messages";
import { assumedModel, modelOf, viaOf } from "./models";
import * as names from "./names";
import { toolOfClass, toolOfFunction } from "./python-tools";
import { AGENT_OPTIONS, offerAgent, offerBinding, offerPrefill, offerStructuredOutput } from "./requests";
import { madeTool, standsForTool, toolOfMaking, toolOfSubclass } from "./tools";

const PACKAGE_TEXT = /lang(?:chain|graph)|deepagents/;
const MODEL_TEXT = /ChatAnthropic|init_chat_model|initChatModel/;
const METHOD_TEXT = /\.(?:bind_tools|bindTools|with_structured_output|withStructuredOutput)\b/;
const AGENT_TEXT =
  /(?:from (?:lang|deep)[\w.]+ import[\w\s,(]{0,300}?|\b(?:langchain|langgraph|deepagents)[\w.]*\.)\b(?:create_\w*agent|initialize_agent)\b|\bcreate\w*Agent\b[\w\s,]{0,300}\}\s*(?:from|= require\()\s*["'](?:@?langchain|deepagents)/;
const TOOL_TEXT =
  /langchain[\w./]*[./]tools\b|import\s[^;"']{0,200}?\btool\b[^;"']{0,200}?["']langchain["']|from langchain[\w.]* import [^\n]*[tT]ool\b/;

/** Each tool is checked where it is made, which leaves two with one name to find in a list that no call is seen to get. */
const TOOL_LIST: Sign = {
  text: [PACKAGE_TEXT, TOOL_TEXT],
  on: "list",
  kind: "outline",
  isExtra: true,
  matches(place) {
    const { items } = place.node as ListNode;
    const isMade = (item: SyntaxNode): boolean =>
      valuesOf(inside(place, item)).some(({ node }) => node.kind === "call" && nameOf(node.callee) === "tool");
    const isOfNames = items.length > 1 && items.every(({ kind }) => kind === "name");
    return isOfNames && (/tool/i.test(holderOf(place) ?? "") || items.some(isMade));
  },
  define(list, _node, scope) {
    const { run } = scope;
    const named = (item: Term): Term | undefined => {
      const name = entryIn(madeTool(item), "name");
      return name && toolCalled(run, item, name);
    };
    offerFrameworkTool({ scope, run, span: list, args: [] }, list, () => convertedList(run, list, named), viaOf(run));
  },
};

const TOOL_SUBCLASS: Sign = {
  text: [/langchain|args_schema/, [TOOL_TEXT, /\bargs_schema\s*:/]],
  on: "class",
  kind: "outline",
  // A Python class is read from its declaration.
  members: ({ scope }) =>
    scope.unit.module.program.language.name === "python" ? [] : ["name", "description", "schema", CONSTRUCTOR],
  matches({ node, scope }) {
    const base = node.kind === "class" ? node.base : undefined;
    const mayInherit =
      scope.unit.module.program.language.name === "python" && /Tool|Base$/.test((base && nameOf(base)) ?? "");
    return mayInherit || names.TOOL_CLASS.test((base && dottedNameAt(base, scope)) ?? "");
  },
  define(type, _node, scope) {
    const call: Invocation = { scope, run: scope.run, span: type, args: [] };
    const tool = isPython(scope.run) ? toolOfClass(scope.run, type) : toolOfSubclass(scope, type);
    if (tool) offerFrameworkTool(call, type, () => tool, viaOf(scope.run));
  },
};

/** LangChain and LangGraph, for JavaScript and for Python. */
export const langchain: Integration = {
  // What another provider is given need not be worked out.
  packages: /^(@langchain\/|langchain_)(anthropic|core|classic|langgraph)|^(langchain|langgraph|deepagents)([./]|$)/,
  words: /lang(?:chain|graph)|deepagents|AIMessage|structured_?output|chat_?model/,
  signs: [
    callSign(MODEL_TEXT, callsFunction(names.CHAT_CLASS, names.CHAT_FACTORY)),
    callSign(METHOD_TEXT, callsMethod(names.BINDS_TOOLS)),
    callSign(METHOD_TEXT, callsMethod(names.STRUCTURES_OUTPUT)),
    callSign([PACKAGE_TEXT, AGENT_TEXT], callsFunction(names.AGENT), AGENT_OPTIONS),
    callSign([PACKAGE_TEXT, TOOL_TEXT], callsFunction(names.TOOL_FUNCTION, names.TOOL_CLASS, names.RETRIEVER_TOOL)),
    { ...decoratorSign([PACKAGE_TEXT, TOOL_TEXT], isNamed(names.TOOL_FUNCTION)), ignoresResult: true },
    TOOL_SUBCLASS,
    TOOL_LIST,
    PREFILL_SIGN,
  ],
  call: (callee, call) => callMethod(callee, call) ?? decorate(callee, call) ?? callFunction(callee, call),
};

function callMethod(callee: Opaque, call: Invocation): Term | undefined {
  const method = keyOf(callee) ?? "";
  const model = parentOf(callee);
  if (model && RUNS_MODEL.test(method) && call.node && call.run.slice.isRequest(call.node)) offerPrefill(call, model);
  const offer = names.BINDS_TOOLS.test(method)
    ? offerBinding
    : names.STRUCTURES_OUTPUT.test(method) && offerStructuredOutput;
  if (!model || !offer) return undefined;
  const result = keptCall(callee, call);
  offer(call, result, model);
  return result;
}

function decorate(callee: Opaque, call: Invocation): Term | undefined {
  if (!isPython(call.run)) return undefined;
  const isMaker = (term: Term): boolean => names.TOOL_FUNCTION.test(dottedNameOf(term) ?? "");
  return decorating(callee, call, isMaker, (decoration) =>
    defineTool(call, keptCall(callee, withArguments(call, [])), toolOfFunction(call, decoration)),
  );
}

function callFunction(callee: Opaque, call: Invocation): Term | undefined {
  const { run } = call;
  const name = dottedNameOf(callee);
  if (name === undefined || !names.PACKAGES.test(libraryOf(callee) ?? "")) return undefined;
  const result = keptCall(callee, call);
  const model = modelOf(run, result);
  if (typeof model === "object") offerModel(call, model, viaOf(run));
  else if (names.AGENT.test(name)) offerAgent(call, result);
  else if (!model && names.CHAT_FACTORY.test(name)) {
    const { fields, route } = assumedModel(run, result);
    offerForLikelyModels(call, fields, viaOf(run), route);
  }
  const tool = toolOfMaking(run, result);
  return tool ? defineTool(call, result, tool) : result;
}

function defineTool(call: Invocation, result: Term, tool: Term): Term {
  standsForTool(result, tool);
  offerFrameworkTool(call, result, () => tool, viaOf(call.run));
  return result;
}
