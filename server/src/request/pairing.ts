import { get, stringAt } from "../values/access";
import type { Value } from "../values/value";
import type { Block, Turn } from "./conversation";

/**
 * Fills in each block's `id`, `call`, `results` and `namesake`. A link says only that two ids are equal, so that it
 * holds in a broken conversation too; whether the blocks stand where they should is for the rules to say.
 */
export function pairBlocks(turns: Turn[]): void {
  const calls = new Map<string, Block>();
  const queues = new Map<string, Block[]>();
  const unclaimed: Block[] = [];
  for (const turn of turns) {
    for (const block of turn.blocks) {
      const key = idKeyOf(block);
      block.id = key && stringAt(block.value, key);
      if (block.id === undefined) continue;
      if (key === "id") {
        block.namesake = calls.get(block.id);
        calls.set(block.id, block);
        if (block.namesake) queueNamesakes(queues, block.id, block.namesake, block);
        continue;
      }
      const call = calls.get(block.id);
      if (call) link((call.namesake && queues.get(block.id)?.shift()) ?? call, block);
      else unclaimed.push(block);
    }
  }
  // A result that comes before a call which gets no other is that call's result, misplaced.
  for (const result of unclaimed) {
    const call = calls.get(result.id ?? "");
    if (call?.results.length === 0) link(call, result);
  }
}

/** A call of any tool: the user's own, a server tool or an MCP tool. */
export function isCall(block: Block): boolean {
  return block.type === "tool_use" || isServerCall(block);
}

/** A call that the user's code has to answer. */
export function isClientCall({ type }: Block): boolean {
  return type === "tool_use";
}

/** A call that the API runs and answers itself. */
export function isServerCall({ type }: Block): boolean {
  return type === "server_tool_use" || type === "mcp_tool_use";
}

export function isResult(block: Block): boolean {
  return block.type === "tool_result" || isServerResult(block);
}

export function isClientResult({ type }: Block): boolean {
  return type === "tool_result";
}

export function isServerResult({ type }: Block): boolean {
  return type?.endsWith("_tool_result") === true;
}

/** Where a call or a result spells its id. */
export function idValueOf(block: Block): Value {
  return get(block.value, isCall(block) ? "id" : "tool_use_id");
}

/** The assistant turn whose calls this turn has to answer. A misplaced system message does not hide it. */
export function callingTurn(turn: Turn): Turn | undefined {
  const previous = turn.previous?.role === "system" ? turn.previous.previous : turn.previous;
  return previous?.role === "assistant" ? previous : undefined;
}

/** The `tool_use` blocks that this turn has to answer, and for which it shows no result. Their ids may be unknown. */
export function unansweredCalls(turn: Turn): Block[] {
  return (callingTurn(turn)?.blocks ?? []).filter(
    (block) => block.type === "tool_use" && !block.results.some((result) => result.message.turn === turn),
  );
}

/** A server call whose result the API had not given when its turn ended. It may follow in a later assistant turn. */
export function isPendingServerCall(block: Block): boolean {
  if (!isServerCall(block)) return false;
  return !block.results.some((result) => isServerResult(result) && result.message.turn === block.message.turn);
}

function idKeyOf(block: Block): "id" | "tool_use_id" | undefined {
  if (block.type === "text") return undefined;
  if (isCall(block)) return "id";
  return isResult(block) ? "tool_use_id" : undefined;
}

/** Calls of one turn that share an id take its results in order. */
function queueNamesakes(queues: Map<string, Block[]>, id: string, earlier: Block, call: Block): void {
  if (earlier.message.turn !== call.message.turn) queues.delete(id);
  else if (queues.has(id)) queues.get(id)?.push(call);
  else queues.set(id, earlier.results.length > 0 ? [call] : [earlier, call]);
}

function link(call: Block, result: Block): void {
  result.call = call;
  // Blocks without results share one empty array.
  if (call.results.length === 0) call.results = [result];
  else call.results.push(result);
}
