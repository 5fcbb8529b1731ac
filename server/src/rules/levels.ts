import type { Settings } from "../request/settings";
import type { Finding } from "./finding";

/** Applies the configured levels. This comes after cascades are dropped, so switching a rule off never adds findings. */
export function withLevels(findings: Finding[], { rules }: Settings): Finding[] {
  if (!rules) return findings;
  return findings.flatMap((finding) => {
    const level = rules[finding.rule.id] ?? finding.level;
    return level === "off" ? [] : { ...finding, level };
  });
}
