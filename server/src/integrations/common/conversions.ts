import type { Run } from "../../evaluator/run";
import {
  fieldOf,
  gapOf,
  isGapTerm,
  isNullish,
  leavesOf,
  MISSING,
  mapLeaves,
  opaque,
  type Term,
  textOf,
  typed,
} from "../../evaluator/terms/terms";
import type { Span } from "../../values/value";
import { built, builtList, entryIn, type Part } from "./building";
import { settingIn, textIn } from "./options";

const CHOICES = new Map([
  ["auto", "auto"],
  ["none", "none"],
  ["any", "any"],
  ["required", "any"],
]);

/** A list with each item converted. One that `convert` does not know stands for any number of items. */
export function convertedList(run: Run, list: Term, convert: (item: Term) => Term | undefined): Term {
  if (list.kind !== "array") return builtList(run, list, [gapOf(list)]);
  const item = (leaf: Term): Term =>
    leaf === MISSING ? leaf : ((isGapTerm(leaf) || isNullish(leaf) ? undefined : convert(leaf)) ?? gapOf(leaf));
  return run.derivedList(
    list,
    list.content.map(({ term, slot }) => ({ term: mapLeaves(term, term, item), slot })),
  );
}

/** A tool in OpenAI's format, with or without its wrapper. */
export function fromOpenAiTool(run: Run, tool: Term): Term | undefined {
  const inner = fieldOf(tool, "function") ?? (fieldOf(tool, "parameters") && tool);
  if (inner?.kind !== "object") return undefined;
  return built(run, inner, {
    name: entryIn(inner, "name") ?? opaque(inner),
    description: settingIn(inner, "description") ?? inner.content.rest,
    input_schema: settingIn(inner, "parameters") ?? opaque(inner),
  });
}

/** `auto`, `none`, `any` or `required`. Any other text gives undefined. */
export function choiceNamed(run: Run, word: Term): Term | undefined {
  const type = CHOICES.get(textOf(word) ?? "");
  return type === undefined ? undefined : built(run, word, { type });
}

export function choiceOfTool(run: Run, span: Span, name: Part): Term {
  return built(run, span, { type: "tool", name });
}

/** The fields by which a framework gets structured output: one tool, which is forced. */
export function forcedTool(run: Run, span: Span, tool: Term): Record<"tools" | "tool_choice", Term> {
  return {
    tools: builtList(run, span, [tool]),
    tool_choice: choiceOfTool(run, span, fieldOf(tool, "name") ?? opaque(span)),
  };
}

export function anyMessages(run: Run, span: Span): Term {
  return builtList(run, span, [gapOf(span)]);
}

/** Messages in OpenAI's format, of which a leading system message becomes the system prompt. */
export function conversationIn(run: Run, options: Term): Record<string, Part> {
  const written = entryIn(options, "messages");
  const [first, ...others] = written?.term.kind === "array" ? written.term.content : [];
  if (!written || !first || textOf(fieldOf(first.term, "role")) !== "system")
    return { messages: settingIn(options, "messages", (list) => textMessages(run, list)) };
  const term = textMessages(run, run.derivedList(written.term, others));
  const system = textIn(first.term, ["content"]);
  return { messages: { ...written, term }, system: textOf(system?.term)?.trim() === "" ? undefined : system };
}

/** The turns that are plain text. A framework rewrites the others, and mends blank ones in ways that vary. */
export function textMessages(run: Run, list: Term): Term {
  if (list.kind === "array" && list.content.length === 0) return anyMessages(run, list);
  return convertedList(run, list, (message) => {
    const role = textOf(fieldOf(message, "role"));
    const content = fieldOf(message, "content");
    const isPlain = message.kind === "object" && message.content.entries.size === 2 && !message.content.rest;
    if (!isPlain || !content || (role !== "user" && role !== "assistant")) return undefined;
    const isText = content.kind === "string" ? content.value.trim() !== "" : content.kind === "unknown";
    if (!isText || (role === "assistant" && content.kind === "unknown" && content.type !== "string")) return undefined;
    return built(run, message, { role: entryIn(message, "role"), content: entryIn(message, "content") });
  });
}

/** The tool that a framework adds for structured output, when its schema is not known to be sent as it stands. */
export function outputTool(run: Run, span: Span, name: Part): Term {
  return built(run, span, { name, description: typed(span, "string", []), input_schema: opaque(span) });
}

/** Whether a request's `thinking` may switch it on. */
export function mayThink(thinking: Part): boolean {
  const term = thinking && typeof thinking === "object" && ("term" in thinking ? thinking.term : thinking);
  return term ? leavesOf(term).some((leaf) => textOf(fieldOf(leaf, "type")) !== "disabled") : false;
}
