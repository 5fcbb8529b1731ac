import { nameOf, type SyntaxNode } from "../../evaluator/children";
import { chainOf } from "../../references/bindings";
import { descendantsOf } from "../../references/expressions";
import type { Subject } from "../../request/subject";
import { modelValueOf } from "../../request/target";
import type { Finding } from "../../rules/finding";
import { optionsOf } from "../../values/branches";
import type { Span } from "../../values/value";
import type { Usage } from "../usage";

/** Whether a request is only made when another has failed. */
export function isFallback(id: Span, subject: Subject, usage: Usage): boolean {
  const call = usage.callOf(subject);
  const [aroundId, aroundCall] = [usage.chainAt(id), call ? chainOf(call) : []];
  const [item, list] = aroundId;
  const isLaterItem = list?.kind === "list" && list.items[0] !== item;
  return (
    aroundId.some((node) => /fall_?back/i.test(labelOf(node) ?? "")) ||
    [aroundId, aroundCall].some((chain) => handledBy(chain).length > 0) ||
    (isLaterItem && isTriedUntilItWorks(aroundCall))
  );
}

/** A program works as long as it does not fall back on its retired model. */
export function isLastResort(id: Span, subject: Subject, usage: Usage): boolean {
  const options = optionsOf(modelValueOf(subject, subject.value));
  // The API looks at the other models that a request names before it needs them.
  if (!options.some(({ start }) => start === id.start)) return false;
  return options.some(({ kind }) => kind === "unknown") || isFallback(id, subject, usage);
}

/** A handler declares the tool that its `try` could not. */
export function isSecondAttempt({ fault: { at, related = [] } }: Finding, usage: Usage): boolean {
  const bodies = handledBy(usage.chainAt(at));
  return related.some((first) => usage.chainAt(first.at).some((node) => bodies.includes(node)));
}

/** The name under which a node takes the values inside it. */
function labelOf(node: SyntaxNode): string | undefined {
  if (node.kind === "assign") return node.value.kind === "function" ? undefined : nameOf(node.target);
  return node.kind === "entry" ? nameOf(node.key) : node.kind === "call" ? nameOf(node.callee) : undefined;
}

/** The bodies of each `try` in whose handler a node stands. */
function handledBy(chain: SyntaxNode[]): SyntaxNode[] {
  return chain.flatMap((node, index) => (node.kind === "try" && node.handler === chain[index - 1] ? node.body : []));
}

/** Inside a loop, a `try` that leaves the loop once its call succeeds. */
function isTriedUntilItWorks(chain: SyntaxNode[]): boolean {
  const loop = chain.findIndex(({ kind }) => kind === "each" || kind === "loop");
  const leaves = ({ kind }: SyntaxNode): boolean => kind === "return" || kind === "break";
  return chain.slice(0, Math.max(loop, 0)).some((node) => node.kind === "try" && descendantsOf(node).some(leaves));
}
