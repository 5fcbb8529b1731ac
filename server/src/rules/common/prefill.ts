import type { Block, Turn } from "../../request/conversation";
import { isCall, isResult } from "../../request/pairing";
import type { Request } from "../../request/request";
import type { Level } from "../../request/settings";
import { refusalLevel } from "../../request/target";
import { get, getPath, isUnset } from "../../values/access";
import type { Value } from "../../values/value";
import { isOpaque } from "./blocks";
import { outputFormatOf, thinkingTypeOf } from "./settings";

/** The final assistant turn, when it is the start of an answer and not a turn that the API paused or handed back. */
export function prefillOf(request: Request): Turn | undefined {
  const turn = request.conversation.turns.at(-1);
  if (turn?.role !== "assistant" || turn.blocks.some(mayBeResumed) || resumesTurn(request)) return undefined;
  return turn;
}

/** The request carries a field under which a conversation may end with any assistant turn. */
export function resumesTurn({ root, target }: Request): boolean {
  if (target.endpoint === "count_tokens") return true;
  if (isWritten(root, "fallback_credit_token") || isWritten(root, "compaction")) return true;
  return isWritten(root, "resumption") && !isUnset(getPath(root, "resumption", "token"));
}

/** With no known endpoint and no `max_tokens`, a body may be meant for token counting, where the end is not judged. */
export function mayBeCounted({ root, target }: Request): boolean {
  return target.endpoint === undefined && get(root, "max_tokens").kind === "absent";
}

/** Why this request cannot take a prefill. */
export function prefillObstacle({ root, target }: Request): { reason: string; level: Level } | undefined {
  if (target.model?.prefill === false)
    return {
      reason: `${target.modelId} rejects a final assistant message (prefill).`,
      level: refusalLevel(target, "prefill"),
    };
  if (outputFormatOf(root)) return { reason: "A prefill cannot be combined with an output format.", level: "error" };
  if (thinkingTypeOf(root) !== "enabled") return undefined;
  return { reason: "A prefill cannot be combined with thinking.", level: "warning" };
}

/** An unknown spread is not taken to hide one of these rare fields. */
function isWritten(body: Value, key: string): boolean {
  return body.kind === "object" && body.properties.some((each) => each.key === key && !isUnset(each.value));
}

/** A client call or result in the last turn has a rule of its own. */
function mayBeResumed(block: Block): boolean {
  return isOpaque(block) || isCall(block) || isResult(block) || block.type === "compaction";
}
