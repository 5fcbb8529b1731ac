import { contains } from "../values/access";
import type { Property, Span, Value } from "../values/value";
import type { Finding } from "./finding";
import type { Rule } from "./rule";

/** One mistake gives one finding: drops those that another finding explains. */
export function withoutCascades(findings: Finding[]): Finding[] {
  if (findings.length < 2) return findings;
  const specific = new Set<object>();
  const coverers = new Map<object, Finding[]>();
  for (const finding of findings) {
    if (finding.level === "hint") continue;
    const { at, covers = [] } = finding.fault;
    if (!isGeneral(finding)) specific.add(valueAt(at));
    for (const node of covers) markCovered(node, finding, coverers);
  }
  const order = new Map(findings.map((finding, index) => [finding, index]));
  const coverersOf = ({ fault: { at }, ...finding }: Finding): Finding[] =>
    "kind" in at
      ? (coverers.get(at) ?? [])
      : findings.filter((other) => other.fault.covers?.some((node) => contains(node, finding)));
  // Of two findings that explain each other, the earlier rule's stays.
  const explains = (other: Finding, finding: Finding): boolean =>
    other.rule !== finding.rule &&
    !(coverersOf(other).includes(finding) && Number(order.get(finding)) < Number(order.get(other)));
  return findings.filter(
    (finding) =>
      !(isGeneral(finding) && specific.has(valueAt(finding.fault.at))) &&
      !coverersOf(finding).some((other) => explains(other, finding)),
  );
}

function markCovered(node: Value | Property, by: Finding, coverers: Map<object, Finding[]>): void {
  const known = coverers.get(node) ?? [];
  if (known.some(({ rule }) => rule === by.rule)) return;
  coverers.set(node, [...known, by]);
  if (node.kind === "property") markCovered(node.value, by, coverers);
  else if (node.kind === "object") for (const property of node.properties) markCovered(property, by, coverers);
  else if (node.kind === "array") for (const item of node.items) markCovered(item, by, coverers);
}

/** A property and its value count as one place. */
function valueAt(at: Value | Property | Span): object {
  return "kind" in at && at.kind === "property" ? at.value : at;
}

function isGeneral({ rule }: Finding): boolean {
  return (rule as Rule).general === true;
}
