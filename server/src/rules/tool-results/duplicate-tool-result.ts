import type { Block } from "../../request/conversation";
import { idValueOf } from "../../request/pairing";
import { answered, RESULT } from "../common/examples";
import { fixWith } from "../common/fixes";
import { haveSameData, removeBlocks } from "../common/message-edits";
import { appendToResult, contentOf, unwrapFixes } from "../common/result-edits";
import type { Fault, Fix, Rule } from "../rule";
import { quote } from "../wording";
import { intendedCalls, isStray, mayBeRunning, repeatedResults } from "./support/answers";

export const duplicateToolResult: Rule = {
  id: "duplicate-tool-result",
  level: "error",
  summary: "A call gets a further result after it has ended.",
  why:
    "A call has one result, whose `content` may hold several blocks. Only an async call takes more, and only while " +
    'its latest result has `status: "running"`.',
  apiErrors: ["each tool_use must have a single result"],
  example: { bad: answered([RESULT, RESULT]), good: answered([RESULT]) },
  anyMaker: true,
  turn(turn, _request, report) {
    if (turn.role !== "user" || !turn.blocks.some(isStray)) return;
    const mistyped = intendedCalls(turn);
    for (const [result, first] of repeatedResults(turn))
      if (!mistyped.has(result)) report(faultAt(result, first, "Merge the two into one.", () => merge(result, first)));
  },
  blocks: {
    tool_use({ results }, _request, report) {
      const end = results.length > 2 ? results.findIndex((result) => !mayBeRunning(result)) : -1;
      const final = results[end];
      if (end < 1 || !final) return;
      for (const result of results.slice(end + 1)) {
        // What holds for several async results within one turn is not known.
        if (result.message.turn === final.message.turn) continue;
        const fixes = (): Fix[] => unwrapFixes(result);
        report(faultAt(result, final, 'Give every result but the last the status "running".', fixes));
      }
    },
  },
};

function faultAt(result: Block, earlier: Block, advice: string, fixes: () => Fix[]): Fault {
  return {
    at: idValueOf(result),
    message: `The call ${quote(result.id ?? "")} already has its result. ${advice}`,
    related: [{ at: idValueOf(earlier), message: "The earlier result." }],
    fixes,
  };
}

function merge(result: Block, first: Block): Fix[] {
  const removal = removeBlocks([result]);
  if (haveSameData(result, first)) return fixWith("Remove the repeated result", "safe", removal);
  const drafts = contentOf(result);
  const addition = drafts?.length === 0 ? [] : drafts && appendToResult(first, drafts);
  return fixWith("Merge it into the earlier result", "unsafe", addition && [...addition, ...removal]);
}
