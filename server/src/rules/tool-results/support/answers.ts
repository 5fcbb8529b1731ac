import type { Block, Turn } from "../../../request/conversation";
import {
  callingTurn,
  isCall,
  isClientResult,
  isPendingServerCall,
  isServerCall,
  isServerResult,
  unansweredCalls,
} from "../../../request/pairing";
import { get, isUncertain, stringAt } from "../../../values/access";
import { isBlankText, isOpaque, isOpaqueTurn, roleOfBlock } from "../../common/blocks";
import { nearMiss } from "../../wording";

/** Looking for slips compares every wrong id with every open call. */
const MOST_COMPARISONS = 2500;

/** The first result of a client call, in the turn where it is due. */
export function isInPlace(result: Block): boolean {
  const { call } = result;
  return (
    call?.type === "tool_use" && call.results[0] === result && call.message.turn === callingTurn(result.message.turn)
  );
}

/** A server call that surely had no result when its turn ended. */
export function isUnfinished(call: Block): boolean {
  const { role, turn } = call.message;
  return role === "assistant" && call.id !== undefined && isPendingServerCall(call) && !mayHideServerResult(turn);
}

export function mayHideServerResult(turn: Turn): boolean {
  if (isOpaqueTurn(turn)) return true;
  // A result in a user turn, or one that names no call, is reported as such.
  return turn.blocks.some((block) =>
    isServerResult(block) ? !block.call || turn.role !== "assistant" : turn.role === "assistant" && isOpaque(block),
  );
}

/** A further result for a call whose first result left it running, or may have. */
function isLateResult(result: Block): boolean {
  const first = result.call?.results[0];
  return first !== undefined && first !== result && mayBeRunning(first);
}

export function mayBeRunning(result: Block): boolean {
  const status = get(result.value, "status");
  return isUncertain(status) || (status.kind === "string" && status.value === "running");
}

export function isFailure({ value }: Block): boolean {
  const flag = get(value, "is_error");
  return (flag.kind === "boolean" && flag.value) || stringAt(value, "status") === "failed";
}

/** A call that code execution made, not the model. */
export function isProgrammatic(call: Block | undefined): boolean {
  return call !== undefined && stringAt(get(call.value, "caller"), "type")?.startsWith("code_execution") === true;
}

/** Known content of a user turn that is not a result. Blank text and misplaced blocks have rules of their own. */
export function isOtherContent(block: Block): boolean {
  if (block.type === "tool_result" || isOpaque(block)) return false;
  return (roleOfBlock(block) ?? "user") === "user" && !isBlankText(block);
}

export function answersServerCall({ call, id }: Block): boolean {
  return call ? isServerCall(call) : id?.startsWith("srvtoolu_") === true;
}

/** A client result that answers no call where it stands, and that no rule about its call explains. */
export function isStray(block: Block): boolean {
  if (block.type !== "tool_result" || block.id === undefined || isInPlace(block)) return false;
  const { call } = block;
  if (answersServerCall(block) || isLateResult(block)) return false;
  if (!call) return true;
  if (call.message.role !== "assistant") return false;
  return call.results[0] !== block || call.message.turn.index > block.message.turn.index;
}

/** The calls that this user turn has to answer, and that nothing unseen can answer in time. */
export function missedCalls(turn: Turn): Block[] {
  const calls = callingTurn(turn)?.blocks;
  if (!calls?.some(isWaiting)) return [];
  // A result that cannot be seen would come too late once other content has begun.
  const end = turn.blocks.findIndex(isOtherContent);
  if (
    (end < 0 && isOpaqueTurn(turn.next)) ||
    turn.blocks.some((block, index) => mayAnswerAny(block, end >= 0 && index > end))
  )
    return [];
  const hasResults = turn.blocks.some(isClientResult);
  return unansweredCalls(turn).filter((call) => isWaiting(call) && (call.id !== undefined || !hasResults));
}

/** Pairs each result that has a wrong id with the missed call that it was meant for. */
export function intendedCalls(turn: Turn): Map<Block, Block> {
  const intended = new Map<Block, Block>();
  const strays = turn.blocks.filter((block) => isStray(block) && block.call?.results[0] !== block);
  if (strays.length === 0) return intended;
  const open = new Set(missedCalls(turn).filter((call) => call.results.length === 0));
  for (const stray of strays.length * open.size <= MOST_COMPARISONS ? strays : []) {
    // Ids often differ in one digit alone, so a slip counts only when it points at a single call.
    const [call, rival] = stray.call ? [] : [...open].filter(({ id }) => nearMiss(stray.id ?? "", [id ?? ""]));
    if (call && !rival && open.delete(call)) intended.set(stray, call);
  }
  const rest = strays.filter((stray) => !intended.has(stray));
  if (rest.length !== open.size) return intended;
  for (const [index, call] of [...open].entries()) intended.set(rest[index] as Block, call);
  return intended;
}

/** Each result that repeats the id of an earlier one in the turn, with that earlier one. */
export function repeatedResults({ blocks }: Turn): Map<Block, Block> {
  const firsts = new Map<string, Block>();
  const repeated = new Map<Block, Block>();
  for (const block of blocks) {
    if (block.type !== "tool_result" || block.id === undefined) continue;
    const first = firsts.get(block.id);
    if (!first) firsts.set(block.id, block);
    else if (isStray(block) && !mayBeRunning(first)) repeated.set(block, first);
  }
  return repeated;
}

/** It may hold a call whose id cannot be seen. */
export function mayHideCalls(turn: Turn): boolean {
  return (
    isOpaqueTurn(turn) || turn.blocks.some((block) => isOpaque(block) || (isCall(block) && block.id === undefined))
  );
}

/** A client call with no result in time, unless a repeated id, a missing id or a misplaced result explains that. */
export function isWaiting(call: Block): boolean {
  if (call.type !== "tool_use") return false;
  const { turn } = call.message;
  const first = call.results[0]?.message.turn;
  if (first) return first.role === "user" && first.index > turn.index && callingTurn(first) !== turn;
  return call.namesake?.message.turn !== turn && (call.id !== undefined || isUncertain(get(call.value, "id")));
}

/** A result whose id cannot be seen counts anywhere in the turn, since the order has a rule of its own. */
function mayAnswerAny(block: Block, isTooLate: boolean): boolean {
  if (block.type === "tool_result") return block.id === undefined;
  return isOpaque(block) && (!isTooLate || !isUncertain(block.value));
}
