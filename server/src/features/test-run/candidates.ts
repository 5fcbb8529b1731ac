import type { Analysis } from "../../check/analysis";
import { toolsIn } from "../../check/coverage";
import { groupBy } from "../../common/grouping";
import type { Subject } from "../../request/subject";
import { contains, get, spanOf, stringAt } from "../../values/access";
import { pathTo } from "../../values/path";
import { placeKey } from "../../values/places";
import type { Span, Value } from "../../values/value";
import type { Origin } from "./types";

/** A request or a tool that can be tried. */
export interface Candidate {
  kind: Origin["kind"];
  /** Its rank among its kind. */
  index: number;
  among: number;
  subject: Subject;
  /** The body or the tool. */
  value: Value;
  /** What stands for it in its document. */
  anchor: Span;
}

/** Keeps a long log or batch file usable. The cursor still reaches the rest. */
const MAX_OFFERED = 200;
const MAX_NAMED = 2;

export function candidatesOf({ subjects, file }: Analysis, kind: Origin["kind"]): Candidate[] {
  const found = kind === "request" ? subjects.flatMap(requestIn) : distinctTools(subjects.flatMap(toolsOf), file.uri);
  return found.map((each, index) => ({ ...each, kind, index, among: found.length }));
}

/** Those that get a lens: each request, and each tool that is not written inside one. */
export function lensCandidates(analysis: Analysis): Candidate[] {
  const requests = candidatesOf(analysis, "request").filter(({ value }) => value.kind !== "unknown");
  const tools = candidatesOf(analysis, "tool").filter(({ subject, value, anchor }) => {
    if (!subject.inProgram) return subject.role !== "request";
    // Without a name it is the code that converts some tool, and none that could be tried.
    return get(value, "name").kind === "string" && (subject.role !== "request" || !contains(subject.value, anchor));
  });
  return [...requests, ...tools].filter(({ anchor }) => anchor.source.uri === analysis.file.uri).slice(0, MAX_OFFERED);
}

/** What is at the offset, or else all that could be meant. A lone tool can stand in for a request. */
export function candidatesAt(analysis: Analysis, offset: number, prefer: Origin["kind"]): Candidate[] {
  const kinds: Origin["kind"][] = prefer === "tool" ? ["tool"] : ["request", "tool"];
  const groups = kinds.map((kind) => candidatesOf(analysis, kind));
  const isHere = (span: Span | undefined): boolean =>
    span?.source.uri === analysis.file.uri && span.start <= offset && offset <= span.end;
  const tests: ((candidate: Candidate) => unknown)[] = [
    ({ anchor }) => isHere(anchor),
    ({ value }) => isHere(value) || isHere(value.slot),
    ({ value, subject }) => subject.inProgram && pathTo(value, isHere),
    () => true,
  ];
  for (const test of tests)
    for (const group of groups) {
      const matching = group.filter(test);
      if (matching.length > 0) return matching.slice(0, MAX_OFFERED);
    }
  return [];
}

/** A tool's name, or a request's model and tools. */
export function labelOf({ kind, value }: Candidate): string {
  if (kind === "tool") return stringAt(value, "name") ?? "Tool";
  const names = toolsIn({ role: "request", value }).flatMap((tool) => stringAt(tool, "name") ?? []);
  const model = stringAt(value, "model");
  const tools = names.length > MAX_NAMED ? `${names.length} tools` : names.join(" and ");
  return ["Request", model && `to ${model}`, tools && `with ${tools}`].filter(Boolean).join(" ");
}

type Unranked = Omit<Candidate, "kind" | "index" | "among">;

function requestIn(subject: Subject): Unranked[] {
  const { role, value, batchEntry, call } = subject;
  return role === "request" ? [{ subject, value, anchor: spanOf(batchEntry?.value ?? call?.span ?? value) }] : [];
}

function toolsOf(subject: Subject): Unranked[] {
  return toolsIn(subject).map((tool) => ({ subject, value: tool, anchor: spanOf(tool) }));
}

/** A tool that is both defined on its own and sent counts as defined on its own. */
function distinctTools(tools: Unranked[], uri: string): Unranked[] {
  return [...groupBy(tools, ({ anchor }) => [placeKey(anchor)]).values()].flatMap((samePlace) => {
    const byName = [...groupBy(samePlace, ({ value }) => [stringAt(value, "name")]).values()];
    return byName.map((same) => {
      const tool = same.findLast(({ subject }) => subject.role !== "request") ?? same[0];
      const name = get(tool.value, "name");
      // A helper's one literal stands for none of the tools that it builds. Their names do.
      const isBuilt = byName.length > 1 || tool.anchor.source.uri !== uri;
      return isBuilt && name.kind === "string" && name.source.uri === uri ? { ...tool, anchor: spanOf(name) } : tool;
    });
  });
}
