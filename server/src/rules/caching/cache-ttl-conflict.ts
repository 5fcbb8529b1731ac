import type { Rule } from "../rule";
import { asking, marked, SOURCE } from "./support/examples";
import { dropMarker, finalMarker, markerOn, ttlOf } from "./support/markers";

const AUTOMATIC = { cache_control: { type: "ephemeral" } };

export const cacheTtlConflict: Rule = {
  id: "cache-ttl-conflict",
  level: "error",
  summary: "The top-level `cache_control` and the last block's marker have different lifetimes.",
  why: "A top-level `cache_control` marks the last block. When that block has a marker of its own, the two must agree.",
  source: SOURCE,
  example: { bad: asking([marked("Hello", "1h")], AUTOMATIC), good: asking([marked("Hello")], AUTOMATIC) },
  request(body, request, report) {
    const automatic = markerOn(body);
    const final = automatic && finalMarker(request);
    if (!automatic || !final) return;
    const [outer, own] = [ttlOf(automatic), ttlOf(final)];
    if (!outer || !own || outer === own) return;
    report({
      at: automatic.property,
      message: `This "cache_control" marks the last block for "${outer}", but that block's own marker says "${own}". Keep one.`,
      related: [{ at: final.property, message: "The last block's own marker." }],
      fixes: () => [
        { title: 'Remove the top-level "cache_control"', safety: "unsafe", edits: [dropMarker(automatic)] },
        { title: "Remove the last block's marker", safety: "manual", edits: [dropMarker(final)] },
      ],
    });
  },
};
