import type { Settings } from "../request/settings";
import type { Problem } from "./finding";

/** Applies the configured levels. This comes after cascades are dropped, so switching a rule off never adds findings. */
export function withLevels<Found extends Problem>(findings: Found[], { rules }: Settings): Found[] {
  if (!rules) return findings;
  return findings.flatMap((finding) => {
    const level = rules[finding.rule.id] ?? finding.level;
    return level === "off" ? [] : { ...finding, level };
  });
}
