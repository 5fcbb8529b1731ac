import type { Block } from "../../request/conversation";
import { idValueOf } from "../../request/pairing";
import { answered, assistant, CALL, chat, QUESTION, RESULT, user } from "../common/examples";
import { fixWith } from "../common/fixes";
import { haveSameData, removeBlocks } from "../common/message-edits";
import { changeId, placeSuffix } from "../common/result-edits";
import type { Fix, Rule } from "../rule";
import { quote } from "../wording";

export const duplicateToolUseId: Rule = {
  id: "duplicate-tool-use-id",
  level: "error",
  summary: "Two calls share an id.",
  why:
    "Results find their calls by id, so each call needs its own. A repeat often comes from appending a streamed block " +
    "twice, or from ids that another maker numbers anew in each turn.\n\nA repeat in another turn is a warning, since " +
    "that has been both refused and accepted.",
  apiErrors: ["`tool_use` ids must be unique"],
  example: { bad: chat([QUESTION, assistant(CALL, CALL), user(RESULT)]), good: answered([RESULT]) },
  anyMaker: true,
  blocks: {
    tool_use(call, { target }, report) {
      const { id, namesake, message } = call;
      if (!id || !namesake) return;
      const isSameTurn = namesake.message.turn === message.turn && message.role !== undefined;
      if (target.otherMaker && !isSameTurn) return;
      report({
        at: idValueOf(call),
        message: `An earlier call already has the id ${quote(id)}. Give each call its own.`,
        level: isSameTurn ? "error" : "warning",
        related: [{ at: idValueOf(namesake), message: "The earlier call." }],
        fixes: () => fixesFor(call, namesake, isSameTurn),
      });
    },
  },
};

function fixesFor(call: Block, namesake: Block, isSameTurn: boolean): Fix[] {
  const [result] = call.results;
  const [earlier] = namesake.results;
  const addsNothing = !result || (earlier !== undefined && haveSameData(result, earlier));
  if (isSameTurn && addsNothing && haveSameData(call, namesake))
    return fixWith("Remove the repeated call", "unsafe", removeBlocks(result ? [call, result] : [call]));
  const id = `${call.id}${placeSuffix(call)}`;
  return fixWith(`Change the id to ${quote(id)}`, "unsafe", changeId(call, id));
}
