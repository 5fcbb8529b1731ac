import { CompletionItemKind } from "vscode-languageserver-types";
import { type Shape, shapeOfRole } from "../../catalog/request-shape";
import type { Block } from "../../request/conversation";
import { unansweredCalls } from "../../request/pairing";
import type { Request } from "../../request/request";
import { get, itemsOf } from "../../values/access";
import type { Draft } from "../../values/edit";
import { blockAround, type Cursor, containerOf } from "../cursor/place";
import { calledName } from "../hover/tool-card";
import { requestDraft, resultDrafts, roundTripDrafts, strictToolDraft, toolDraft } from "./drafts";
import { type Suggestion, tabStop } from "./suggestion";

/** Whole requests, tools, messages and results, where a value of this shape belongs. */
export function valueSnippets(shape: Shape, place: Cursor): Suggestion[] {
  if (shape === shapeOfRole("request")) return [snippet("request", [requestDraft(place.request.target.models)])];
  if (shape.untagged?.name === "Tool")
    return [snippet("tool", [toolDraft()]), snippet("strict tool", [strictToolDraft()])];
  if (shape.tagKey === "role") return messageSnippets(place);
  const turn = shape.tagged.has("tool_result") ? blockAround(place)?.message.turn : undefined;
  return turn?.role === "user" ? resultsSnippet(unansweredCalls(turn), (results) => results) : [];
}

/** All that a request needs, for one that is still empty. */
export function requestEntries({ target }: Request): Suggestion {
  return { is: "entries", label: "request", kind: CompletionItemKind.Snippet, entries: requestDraft(target.models) };
}

function messageSnippets(place: Cursor): Suggestion[] {
  const { request, steps } = place;
  const before = itemsOf(containerOf(place))[Number(steps.at(-1)?.key) - 1];
  const blocks = request.conversation.messages.findLast(({ value }) => value === before)?.turn.blocks ?? [];
  const unanswered = blocks.filter(({ type, results }) => type === "tool_use" && results.length === 0);
  const tool = request.tools.find(
    ({ type, value }) => type === "custom" && get(value, "input_schema").kind === "object",
  );
  return [
    ...resultsSnippet(unanswered, (content) => [{ role: "user", content }]),
    snippet("user message", [{ role: "user", content: tabStop("Text") }]),
    snippet("tool round trip", roundTripDrafts(tool, unusedId(request))),
  ];
}

function resultsSnippet(unanswered: Block[], wrap: (results: Draft[]) => Draft[]): Suggestion[] {
  const calls = unanswered.filter(({ id }) => id !== undefined);
  if (calls.length === 0) return [];
  const label = calls.length > 1 ? `tool_result for all ${calls.length} calls` : "tool_result for the call";
  return [{ ...snippet(label, wrap(resultDrafts(calls))), detail: calls.map(calledName).join(", ") }];
}

function unusedId({ conversation }: Request): string {
  const used = new Set(conversation.turns.flatMap(({ blocks }) => blocks.map(({ id }) => id)));
  for (let number = 1; ; number++) {
    const id = `toolu_${String(number).padStart(2, "0")}`;
    if (!used.has(id)) return id;
  }
}

function snippet(label: string, values: Draft[]): Suggestion {
  return { is: "values", label, kind: CompletionItemKind.Snippet, values };
}
