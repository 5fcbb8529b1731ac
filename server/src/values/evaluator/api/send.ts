import { spanOf } from "../../access";
import type { Call, Candidate } from "../../reading";
import type { Value } from "../../value";
import { resultOf } from "../calls";
import { outputIn } from "../loops/traces";
import { isSuspect, readsOf } from "../provenance";
import { type Invocation, type Run, spanIn } from "../run";
import { snapshot } from "../snapshot";
import { noteRisk } from "../statements";
import type { CallNode } from "../syntax";
import { fieldOf, type Opaque, type Term } from "../terms";
import { samplesOf } from "./fragments";

/** One time that evaluation reached a call which sends a request. */
export interface Send {
  kind: "send";
  node: CallNode;
  role: "request" | "batch";
  value: Value;
  call: Call;
  messages: Term | undefined;
  tools: Term | undefined;
  /** The `tool_choice` varies from round to round of a loop around the call. */
  variedChoice: Term | undefined;
  /** A tool's output that has got into `system`. */
  output: Opaque | undefined;
  /** The messages and tools that only loops add. */
  samples: Candidate[];
}

export interface Sending {
  body: Term;
  /** Gives the way that the body is sent, and the body as it goes on the wire. */
  describe(body: Value, span: Call["span"]): { call: Call; value: Value };
}

/** Records a request, and gives the reply. */
export function send(callee: Opaque, invocation: Invocation, { body, describe }: Sending): Opaque {
  const { run, scope, node } = invocation;
  const reply = resultOf(callee, invocation);
  reply.from = [];
  noteRisk(scope);
  if (!node) return reply;
  reply.trace = { part: "reply", replies: [node], at: run.heap.mark() };
  if (run.muted || scope.program !== run.main) return reply;
  const written = doubtModel(run, body, snapshot(run, body, { sent: true }));
  const { call, value } = describe(written, spanIn(scope, node.callee));
  const system = fieldOf(body, "system");
  const event: Send = {
    kind: "send",
    node,
    role: call.endpoint === "batch" ? "batch" : "request",
    value,
    call,
    messages: fieldOf(body, "messages"),
    tools: fieldOf(body, "tools"),
    variedChoice: variedChoice(run, fieldOf(body, "tool_choice")),
    output: system && run.handlers === 0 ? outputIn(system) : undefined,
    samples: [],
  };
  run.events.push(event);
  run.frame.sends.push(event);
  for (const { term } of run.guards) run.unknowns.add(term);
  callsSettled(run);
  return reply;
}

/** Once no loop is left, all that the loops add is known, and the code after them has not touched it yet. */
export function callsSettled(run: Run): void {
  if (run.frame.loops.length > 0 || run.probe?.rough) return;
  for (const event of run.frame.sends.splice(0)) event.samples = samplesOf(run, event);
}

/** Under `if (supportsForcing(MODEL))`, the call may never be made with this model. */
function doubtModel(run: Run, body: Term, value: Value): Value {
  const model = fieldOf(body, "model");
  if (!model || value.kind !== "object") return value;
  if (!run.guards.some(({ term }) => readsOf(term).has(model) && isSuspect(term))) return value;
  const properties = value.properties.map((property) => {
    if (property.key !== "model") return property;
    const options = [property.value, { kind: "unknown", ...spanOf(property.value) } as const].map((value) => ({
      value,
      standing: "doubtful" as const,
    }));
    return { ...property, value: { kind: "alternatives", ...spanOf(property.value), choice: {}, options } as const };
  });
  return { ...value, properties };
}

function variedChoice(run: Run, choice: Term | undefined): Term | undefined {
  const [loop] = run.frame.loops;
  if (!loop || !choice) return undefined;
  const isMadeInLoop = (term: Term) => term.kind === "object" && term.born >= loop.mark;
  if (choice.kind === "alternatives") return choice.options.map(({ term }) => term).find(isMadeInLoop);
  const held = choice.kind === "unknown" ? (choice.holds ?? []) : [];
  return held.length > 1 ? held.find(isMadeInLoop) : undefined;
}
