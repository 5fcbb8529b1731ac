import { lazy, memoised } from "../common/lazy";
import { belongsToTests } from "../common/test-files";
import type { Settings } from "../request/settings";
import type { Subject } from "../request/subject";
import { checkSubjects } from "../rules/check";
import type { Finding } from "../rules/finding";
import { get } from "../values/access";
import { hidesParameters, isSameTool, placeKey } from "../values/places";
import { searchProduct } from "../values/reading";
import type { Value } from "../values/value";
import { toolsIn } from "./coverage";
import type { Usage } from "./usage";

const LISTING_TEXT =
  /ListToolsRe(?:questSchema|sult\()|@[\w.]+\.list_tools\(|["']tools\/list["']|\.(?:registerTool|tool)\(\s*[^\s"'`]/;
const MAX_LISTING_FILES = 20;

/**
 * A fault in a tool that is only defined here holds if the server lists the tool with it. A server that is seen to list
 * the tool without it clears it, and where none is seen it stays a warning.
 */
export function listingJudge(usage: () => Usage, settings: Settings): (finding: Finding) => Finding | [] {
  const listings = lazy(() => listingsIn(usage()));
  const findingsOf = memoised((subject: Subject) => checkSubjects([subject], settings, usage().files));
  return (finding) => {
    const tool = finding.request?.root;
    if (!tool || !finding.request?.subject.via?.unlisted) return finding;
    // A test makes up tools that no server lists.
    if (belongsToTests(finding.source.uri, usage().files)) return [];
    const listed = (subject: Subject): Value[] => toolsIn(subject).filter((other) => isSameTool(tool, other));
    const holders = listings().filter((subject) => listed(subject).length > 0);
    const confirmed = holders
      .flatMap(findingsOf)
      .find((other) => other.rule === finding.rule && placeKey(other.fault.at) === placeKey(finding.fault.at));
    if (confirmed) return { ...finding, level: confirmed.level, message: confirmed.message };
    // A Zod schema also parses the input, so no code renames its keys.
    const isLost = (other: Value): boolean => hidesParameters(get(other, "input_schema"));
    const isKept = finding.rule.id === "invalid-property-key" && get(tool, "input_schema").derived;
    return holders.length === 0 || (isKept && holders.flatMap(listed).every(isLost)) ? finding : [];
  };
}

export function listingsIn(usage: Usage): Subject[] {
  return searchProduct(usage.files, LISTING_TEXT)
    .slice(0, MAX_LISTING_FILES)
    .flatMap((uri) => usage.subjectsAt(uri))
    .filter(({ via, role }) => via && !via.unlisted && role !== "request");
}
