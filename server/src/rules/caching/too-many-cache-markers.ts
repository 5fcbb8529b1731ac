import { contains } from "../../values/access";
import type { Rule } from "../rule";
import { asking, marked, SOURCE } from "./support/examples";
import { dropMarker, finalMarker, markerOn, markersOf } from "./support/markers";

const LIMIT = 4;
const CHAPTERS = ["One", "Two", "Three", "Four"].map((chapter) => marked(chapter, "5m"));

export const tooManyCacheMarkers: Rule = {
  id: "too-many-cache-markers",
  level: "error",
  summary: "A request has more than four `cache_control` markers.",
  why: `Tools, system prompt and messages share four markers, and a top-level \`cache_control\` takes one of them. A marker
caches everything before it, so a loop that marks each new turn has to unmark the older ones.

With four markers and a top-level one, this is a warning when the last block is among the four, as the two may count as one.`,
  apiErrors: ["A maximum of 4 blocks with cache_control may be provided. Found 5."],
  source: SOURCE,
  example: { bad: asking([...CHAPTERS, marked("Five", "5m")]), good: asking([...CHAPTERS, marked("Five")]) },
  subject(request, report) {
    const markers = markersOf(request);
    const automatic = request.body && markerOn(request.body);
    const first = markers[LIMIT] ?? (markers.length === LIMIT ? automatic : undefined);
    if (!first) return;
    const count = markers.length + (automatic ? 1 : 0);
    const counted = automatic ? ", counting the top-level one" : "";
    report({
      at: first.property,
      level: first === automatic && finalMarker(request) ? "warning" : "error",
      message: `A request takes at most ${LIMIT} cache markers, and this one has ${count}${counted}. Remove the older ones.`,
      fixes: () => {
        // Older turns matter least, since the newest marker covers them.
        const older = markers.slice(0, -1);
        const inMessages = older.filter(({ holder }) => contains(request.conversation.value, holder));
        const dropped = [...new Set([...inMessages, ...older])].slice(0, count - LIMIT);
        return [{ title: `Remove older markers to leave ${LIMIT}`, safety: "unsafe", edits: dropped.map(dropMarker) }];
      },
    });
  },
};
