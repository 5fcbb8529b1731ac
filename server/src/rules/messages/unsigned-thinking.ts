import type { Block } from "../../request/conversation";
import type { Request } from "../../request/request";
import { headOf } from "../common/blocks";
import { assistant, CALL, chat, DOCS, QUESTION, RESULT, THOUGHT, user } from "../common/examples";
import { fixWith } from "../common/fixes";
import { removeBlocks } from "../common/message-edits";
import type { Report, Rule } from "../rule";
import { hasForeignSeal, isUnsigned, sealKey, sealOf } from "./support/seals";

export const unsignedThinking: Rule = {
  id: "unsigned-thinking",
  level: "error",
  summary: "A thinking block has lost its signature.",
  why:
    "Send each thinking block back exactly as the API returned it, or leave it out. A signature cannot be made up. " +
    "It is often lost when a stream's `signature_delta` is skipped, or when another maker's reasoning is converted." +
    "\n\nAnother maker's signature is a warning, since a gateway may take the block out.",
  apiErrors: ["thinking.signature: Field required", "Invalid `signature` in `thinking` block"],
  source: `${DOCS}/build-with-claude/thinking`,
  example: {
    bad: chat([QUESTION, assistant({ ...THOUGHT, signature: "" }, CALL), user(RESULT)]),
    good: chat([QUESTION, assistant(THOUGHT, CALL), user(RESULT)]),
  },
  blocks: { thinking: check, redacted_thinking: check },
};

function check(block: Block, _request: Request, report: Report): void {
  if (block.parent || !isUnsigned(block)) return;
  const seal = sealOf(block);
  report({
    at: seal.kind === "absent" ? headOf(block) : seal,
    level: hasForeignSeal(block) ? "warning" : "error",
    message: hasForeignSeal(block)
      ? `This "${sealKey(block)}" comes from another maker's model. Leave the block out when you switch to Claude.`
      : `This ${block.type} block has no "${sealKey(block)}". Send it as the API returned it, or leave it out.`,
    covers: [block.value],
    fixes: () => fixWith("Remove the thinking block", "unsafe", removeBlocks([block])),
  });
}
