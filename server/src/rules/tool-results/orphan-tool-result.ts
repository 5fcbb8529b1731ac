import type { Block, Turn } from "../../request/conversation";
import { callingTurn, idValueOf, isClientCall } from "../../request/pairing";
import type { Request } from "../../request/request";
import type { Level } from "../../request/settings";
import { isUncertain, propertyOf } from "../../values/access";
import { keep } from "../../values/edit";
import { isOpaqueTurn } from "../common/blocks";
import { answered, chat, DOCS, RESULT, user } from "../common/examples";
import { fixWith } from "../common/fixes";
import { insertMessagesAfter, removeBlocks } from "../common/message-edits";
import { setField, unwrapFixes } from "../common/result-edits";
import { hasWaitTool, showsAllTools } from "../common/tools";
import type { Fault, Fix, Rule } from "../rule";
import { quote } from "../wording";
import { intendedCalls, isStray, mayHideCalls, repeatedResults } from "./support/answers";

export const orphanToolResult: Rule = {
  id: "orphan-tool-result",
  level: "error",
  summary: "A `tool_result` answers no call of the assistant turn before it.",
  why:
    "A result names the `id` of a `tool_use` in the assistant turn right before it. Append the response's whole " +
    "`content` before the results, and when you shorten a history, never cut between a call and its result.\n\nIt is " +
    "a warning when neither the earlier messages nor the tools can be seen, since it may be a late result of an " +
    "async call. So it is in a loop that never adds the reply, or that answers with the reply's id or the tool's name.",
  apiErrors: ["unexpected `tool_use_id` found in `tool_result` blocks"],
  source: `${DOCS}/agents-and-tools/tool-use/troubleshooting-tool-use`,
  example: { bad: chat([user(RESULT)]), good: answered([RESULT]) },
  anyMaker: true,
  request(_, { subject: { call } }, report) {
    const { resultsWithoutTurn, wrongResultId } = call?.loop ?? {};
    if (resultsWithoutTurn)
      report({
        at: resultsWithoutTurn,
        level: "warning",
        message:
          'The loop adds these results without the reply that has their calls before them. Add its whole "content" as an assistant message first.',
      });
    if (wrongResultId)
      report({
        at: wrongResultId,
        level: "warning",
        message: 'This is not the id of a call. Use the "id" of the "tool_use" block that is answered.',
      });
  },
  turn(turn, request, report) {
    if (turn.role !== "user" || !turn.blocks.some(mayBeOrphan)) return;
    const intended = intendedCalls(turn);
    const repeated = repeatedResults(turn);
    const mayHide = mayFollowUnseenCall(turn);
    for (const result of turn.blocks.filter(mayBeOrphan)) {
      const call = intended.get(result);
      const level = call || mayHide || repeated.has(result) ? undefined : levelOf(result, request);
      if (call) report(wrongId(result, call));
      else if (level) report(noCall(result, level, request));
    }
  },
};

/** With no call at all before it, a result is an orphan whatever its id. */
function mayBeOrphan(block: Block): boolean {
  if (block.type !== "tool_result" || block.id !== undefined) return isStray(block);
  const calls = callingTurn(block.message.turn)?.blocks;
  return isUncertain(idValueOf(block)) && !calls?.some(isClientCall);
}

function mayFollowUnseenCall(turn: Turn): boolean {
  const calling = callingTurn(turn);
  if (calling) return mayHideCalls(calling) || isOpaqueTurn(calling.previous);
  // A system message between two user messages is a mistake of its own.
  return turn.previous !== undefined && (turn.previous.role !== "system" || turn.previous.previous !== undefined);
}

function levelOf(result: Block, request: Request): Level | undefined {
  const mayBeAsync = hasWaitTool(request) || propertyOf(result.value, "status") !== undefined;
  if (!mayBeAsync && showsAllTools(request)) return "error";
  const { turns } = request.conversation;
  if (result.id !== undefined && !turns.some((turn) => turn.index < result.message.turn.index && mayHideCalls(turn)))
    return "error";
  return mayBeAsync ? undefined : "warning";
}

function wrongId(result: Block, call: Block): Fault {
  const id = call.id ?? "";
  return {
    at: idValueOf(result),
    message: `${quote(result.id ?? "")} is not a call that waits for a result here. The unanswered call is ${quote(id)}.`,
    related: [{ at: idValueOf(call), message: "The unanswered call." }],
    covers: [idValueOf(result)],
    fixes: () => fixWith(`Change the id to ${quote(id)}`, "unsafe", setField(result, "tool_use_id", id)),
  };
}

function noCall(result: Block, level: Level, request: Request): Fault {
  const which = result.id === undefined ? "for this result" : `with the id ${quote(result.id)}`;
  const wasCut = !result.call && request.subject.memory?.hasGivenCall(result.id ?? "");
  const message = wasCut
    ? `The history has lost the "tool_use" ${which}, which an earlier answer made. Never cut between a call and its result.`
    : `The turn before has no "tool_use" ${which}. Put the assistant message with the call right before it.`;
  return {
    at: idValueOf(result),
    message,
    level,
    related: result.call ? [{ at: idValueOf(result.call), message: "The call with this id." }] : [],
    covers: [idValueOf(result)],
    fixes: () => [
      ...moveBehindCall(result, request),
      ...unwrapFixes(result),
      ...fixWith("Remove the result", "manual", removeBlocks([result])),
    ],
  };
}

function moveBehindCall(result: Block, { conversation }: Request): Fix[] {
  const last = result.call?.results[0] === result ? result.call.message.turn.messages.at(-1) : undefined;
  const insertion = last && insertMessagesAfter(last, [{ role: "user", content: [keep(result.value)] }], conversation);
  return fixWith("Move the result behind its call", "unsafe", insertion && [...insertion, ...removeBlocks([result])]);
}
