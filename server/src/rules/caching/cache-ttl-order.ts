import type { Rule } from "../rule";
import { asking, marked, SOURCE } from "./support/examples";
import { finalMarker, markerOn, markersOf, setTtl, ttlOf } from "./support/markers";

export const cacheTtlOrder: Rule = {
  id: "cache-ttl-order",
  level: "error",
  summary: "A one-hour cache marker comes after a five-minute one.",
  why: `Longer-lived markers have to come first. The API reads \`tools\`, then \`system\`, then \`messages\`, whatever their
order in the file, and a marker without \`ttl\` lasts five minutes.

A top-level \`cache_control\` stands for a marker on the last block. When it is the late one, this is a warning.`,
  apiErrors: ["a ttl='1h' cache_control block must not come after a ttl='5m' cache_control block"],
  source: SOURCE,
  example: {
    bad: asking([marked("The manual", "1h")], { system: [marked("Be brief.", "5m")] }),
    good: asking([marked("The manual", "1h")], { system: [marked("Be brief.", "1h")] }),
  },
  subject(request, report) {
    const explicit = markersOf(request);
    if (explicit.length === 0) return;
    const automatic = request.body && !finalMarker(request) ? markerOn(request.body) : undefined;
    const markers = automatic ? [...explicit, automatic] : explicit;
    const short = markers.find((marker) => ttlOf(marker) === "5m");
    const late = short ? markers.slice(markers.indexOf(short)).filter((marker) => ttlOf(marker) === "1h") : [];
    const [first] = late;
    if (!short || !first) return;
    report({
      at: first.property,
      level: first === automatic ? "warning" : "error",
      message:
        'A "1h" marker cannot follow a "5m" one, in the order tools, system, messages. Give them the same "ttl".',
      related: [{ at: short.property, message: "This earlier marker lasts five minutes." }],
      fixes: () => {
        const early = markers.slice(0, markers.indexOf(late.at(-1) ?? first)).filter((each) => ttlOf(each) === "5m");
        return [
          {
            title: "Cache the earlier parts for an hour too (dearer to write)",
            safety: "unsafe",
            edits: early.map((marker) => setTtl(marker, "1h")),
          },
          {
            title: "Cache the later parts for five minutes",
            safety: "manual",
            edits: late.map((marker) => setTtl(marker, "5m")),
          },
        ];
      },
    });
  },
};
