import { afterLoops } from "../../evaluator/flow/loops";
import { type Invocation, resultOf } from "../../evaluator/invocation";
import type { Run } from "../../evaluator/run";
import { spanIn } from "../../evaluator/scope";
import type { CallNode } from "../../evaluator/syntax";
import { isSuspect, readsOf } from "../../evaluator/terms/provenance";
import { fieldOf, leavesOf, type Opaque, type Term } from "../../evaluator/terms/terms";
import { ABSENT, spanOf } from "../../values/access";
import type { Call, Candidate } from "../../values/reading";
import type { Value } from "../../values/value";
import { loopsOf } from "../agent-loops/observer";
import { outputIn } from "../agent-loops/traces";
import { withDefaultModel } from "./default-models";
import { record } from "./events";
import { samplesOf } from "./fragments";
import { mergeSnapshots } from "./merge-snapshots";
import { asksForRelease } from "./screening";
import { snapshot } from "./snapshot";
import { withChanged } from "./wire";

/** One time that evaluation reached a call which sends a request. */
export interface Send {
  kind: "send";
  node: CallNode;
  /** Names the call together with the calls that led to it. */
  reply: string;
  /** The SDK answers the tool calls itself. */
  runsTools: boolean;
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
  runsTools?: boolean;
  /** Gives the way that the body is sent, and the body as it goes on the wire. */
  describe(body: Value, span: Call["span"]): { call: Call; value: Value };
}

/** Records a request, and gives the reply. */
export function send(callee: Opaque, invocation: Invocation, sending: Sending): Opaque {
  const { run, node } = invocation;
  const { describe, runsTools = false } = sending;
  const body = (sending.body.kind === "unknown" && sending.body.assigned) || sending.body;
  const reply = resultOf(callee, invocation);
  reply.from = [];
  if (!node) return reply;
  const path = [...run.path.stack.map(({ call }) => call), invocation];
  const key = path.map((call) => call?.span.start).join();
  loopsOf(run).noteReply(reply, key);
  // What an imported function sends counts as sent by the call to it.
  const site = path.findLast((call) => call?.node && call.scope.program === run.main);
  if (run.path.muted || !site?.node || !run.slice.isRequest(node)) return reply;
  if (run.path.probe) {
    // The first round of a loop is rarely the last, so the request is left to the next one.
    run.path.probe.isIncomplete = true;
    return reply;
  }
  const written = doubtModel(run, body, snapshot(run, withDefaultModel(run, body), { sent: true }));
  const { call, value } = describe(written, spanIn(site.scope, site.node.callee));
  if (run.path.guards.some(({ term }) => asksForRelease(term))) call.forSomeReleases = true;
  const field = (key: string) => leavesOf(body).flatMap((leaf) => fieldOf(leaf, key) ?? [])[0];
  const system = field("system");
  const event: Send = {
    kind: "send",
    node,
    reply: key,
    runsTools,
    role: call.endpoint === "batch" ? "batch" : "request",
    value,
    call,
    messages: field("messages"),
    tools: field("tools"),
    variedChoice: variedChoice(run, field("tool_choice")),
    output: system && !loopsOf(run).isInHandler ? outputIn(system) : undefined,
    samples: [],
  };
  record(run, event);
  // By then all that the loops add is known, and the code after them has not touched it yet.
  afterLoops(run, () => {
    event.samples = samplesOf(run, event);
  });
  return reply;
}

/** One request for all the times that a call was reached. */
export function mergeSends(sends: Send[]): Pick<Send, "role" | "call" | "value"> {
  const [first] = sends as [Send, ...Send[]];
  const kept = sends.filter(({ role }) => role === first.role);
  const call = { ...first.call };
  for (const key of ["url", "headers", "betas", "model"] as const)
    if (call[key]) call[key] = mergeSnapshots(kept.map((send) => send.call[key] ?? ABSENT));
  for (const key of ["endpoint", "platform", "beta", "defaultTimeout", "forSomeReleases"] as const)
    if (kept.some((send) => send.call[key] !== call[key])) call[key] = undefined;
  return { role: first.role, call, value: mergeSnapshots(kept.map(({ value }) => value)) };
}

/** Under `if (supportsForcing(MODEL))`, the call may never be made with this model. */
export function doubtModel(run: Run, body: Term, value: Value): Value {
  const model = fieldOf(body, "model");
  if (!model || value.kind !== "object") return value;
  if (!run.path.guards.some(({ term }) => readsOf(term).has(model) && isSuspect(term))) return value;
  return withChanged(value, "model", (id) => {
    const values: Value[] = [id, { kind: "unknown", ...spanOf(id) }];
    return {
      kind: "alternatives",
      ...spanOf(id),
      choice: {},
      options: values.map((each) => ({ value: each, standing: "doubtful" })),
    };
  });
}

function variedChoice(run: Run, choice: Term | undefined): Term | undefined {
  if (run.path.frame.loops.length === 0 || !choice) return undefined;
  const varies = (term: Term) =>
    [...readsOf(term)].some((read) => "kind" in read && read.kind === "unknown" && (read.varies || read.label));
  for (const part of [choice, fieldOf(choice, "type")]) {
    if (part?.kind === "alternatives" && part.choice.conditions.some(varies)) return part.options[0]?.term;
    if (part?.kind === "unknown" && part.varies && (part.holds?.length ?? 0) > 1) return part.holds?.at(-1);
  }
  return undefined;
}
