import type { Analysis } from "../../check/analysis";
import { dispatchesOf, spanOfPlace } from "../../check/dispatch";
import { nameOf } from "../../evaluator/children";
import { programOf } from "../../readers";
import { referencesOf } from "../../references/bindings";
import { definitionOf } from "../../references/definitions";
import { dispatchOfCallsIn, dispatchOfDefinition } from "../../references/dispatch";
import type { Label, Match } from "../../references/dispatch/matches";
import { nodeAround } from "../../references/places";
import type { Subject } from "../../request/subject";
import { distinctPlaces, placeKey } from "../../values/places";
import type { Span } from "../../values/value";
import { requestsOf, touches } from "../cursor/place";
import { type Others, RelatedFiles } from "./related-files";
import { type Mention, mentionsIn, type Named, namedAt, namedWith } from "./symbols";

/** A tool's name or a call's id, wherever the project means the same thing by it. */
export interface Uses extends Named {
  name: string;
  /** The text at the cursor, if it spells the name. Undefined on a constant that stands for it. */
  at: Span | undefined;
  /** The places in dispatchers that wait for this name. */
  labels: Label[];
  /** All that the tool's calls are matched against. */
  matches: Match[];
  /** The files that were looked at. */
  analyses: Analysis[];
}

export function usesAt(analysis: Analysis, offset: number, others: Others): Uses | undefined {
  const named = namedAt(analysis, offset);
  const literal = named ? undefined : literalAt(analysis, offset);
  const name = named?.at.value.value ?? literal?.name;
  if (name === undefined) return undefined;
  const related = new RelatedFiles(analysis, others);
  const own = named?.mentions.map(({ value }) => value.source.uri) ?? [];
  if (named?.kind !== "id" || named.at.request.subject.inProgram) related.addWithImporters([analysis.file.uri, ...own]);
  const spelt = named?.at.value ?? literal?.span;
  const at = spelt?.source.uri === analysis.file.uri && touches(spelt, offset) ? spelt : undefined;
  const first = named?.at ?? (at && mentionBehind(at, name, related.analyses));
  if (!first) return undefined;
  const kind = named?.kind ?? "tool";
  // A mention in an importer may lead to a file with importers of its own.
  const seek = (): Mention[] => namedWith(first, kind, related.analyses);
  let mentions = seek();
  while (kind === "tool" && related.addWithImporters(mentions.map(({ value }) => value.source.uri))) mentions = seek();
  const { analyses } = related;
  const matches =
    kind === "tool"
      ? [...analyses.flatMap((each) => matchesIn(each, mentions, name)), ...selections(mentions, analysis)]
      : [];
  const labels = matches.flatMap((match) => labelsIn(match, name, analyses));
  return { kind, name, at, mentions, labels, matches, analyses };
}

/** A string or a key that may be a tool's name in a dispatcher, or a constant for it. */
function literalAt(analysis: Analysis, offset: number): { name: string; span: Span } | undefined {
  const program = programOf(analysis.file);
  const node = program && nodeAround(program, { start: offset, end: offset }, "constant", "entry");
  const literal = node?.kind === "entry" ? node.key : node;
  if (!program || literal?.kind !== "constant" || !touches(literal, offset)) return undefined;
  const [parent] = referencesOf(program).parentsOf(literal);
  const isField = parent?.kind === "member" && literal.end === parent.end;
  return typeof literal.value === "string" && /^\S{1,128}$/.test(literal.value) && !isField
    ? { name: literal.value, span: spanOfPlace({ program, node: literal }) }
    : undefined;
}

/** The mention that is spelt at a place, or whose calls reach a label there. */
function mentionBehind(at: Span, name: string, analyses: Analysis[]): Mention | undefined {
  const namesakes = analyses.map((analysis) => ({ analysis, mentions: toolMentionsIn(analysis, name) }));
  const isHere = (span: Span): boolean => placeKey(span) === placeKey(at);
  const reachesHere = ({ analysis, mentions }: (typeof namesakes)[number]): boolean =>
    mentions.length > 0 &&
    matchesIn(analysis, mentions, name).some(({ labels }) =>
      labels.some(({ literal }) => isHere(spanOfPlace(literal))),
    );
  return (
    namesakes.flatMap(({ mentions }) => mentions).find(({ value }) => isHere(value)) ??
    namesakes.find(reachesHere)?.mentions[0]
  );
}

/** The matches that a file's calls of the tool reach. Its other requests, with a namesake, have their own. */
function matchesIn(analysis: Analysis, mentions: Mention[], name: string): Match[] {
  const { subjects } = analysis;
  const { files } = analysis.usage();
  const program = programOf(analysis.file);
  if (!program) return [];
  const own = new Set(mentions.map(({ request }) => request.subject));
  const namesakes = new Set(toolMentionsIn(analysis, name).map(({ request }) => request.subject));
  const hasOtherTool = [...namesakes].some((subject) => !own.has(subject));
  const sends = (subject: Subject): boolean => own.has(subject) || (!hasOtherTool && subject.call !== undefined);
  const dispatches = [...dispatchesOf(analysis, subjects.filter(sends), files).values()];
  if (!hasOtherTool) dispatches.push(dispatchOfCallsIn(program, files));
  return dispatches.flatMap(({ matches }) => matches);
}

/** Where code picks the tool from its list by name. */
function selections(mentions: Mention[], { usage }: Analysis): Match[] {
  return distinctPlaces(mentions.filter(({ declares }) => declares).map(({ value }) => value)).flatMap((value) => {
    const place = usage().placeAt(value);
    return place ? dispatchOfDefinition(place, usage().files).matches : [];
  });
}

function toolMentionsIn(analysis: Analysis, name: string): Mention[] {
  return requestsOf(analysis).flatMap((request) => mentionsIn(request, "tool", ({ value }) => value === name));
}

/** A table's key is also spelt where code takes that handler directly. */
function labelsIn({ labels, container }: Match, name: string, analyses: Analysis[]): Label[] {
  const own = labels.filter((label) => label.name === name);
  const files = analyses[0]?.project.files;
  const table = own.length > 0 && container && files ? definitionOf(container, files) : undefined;
  if (table?.node.kind !== "object" || !files) return own;
  const direct = [table.program, ...analyses.flatMap((each) => programOf(each.file) ?? [])].flatMap((program) =>
    referencesOf(program).nodes.flatMap((node): Label[] => {
      if (node.kind !== "member" || node.key.kind !== "constant" || nameOf(node) !== name) return [];
      const owner = definitionOf({ program, node: node.object }, files);
      const literal = { program, node: node.key };
      const isTable = owner.node.kind === "object" && placeKey(spanOfPlace(owner)) === placeKey(spanOfPlace(table));
      return isTable ? [{ name, literal, use: literal }] : [];
    }),
  );
  return [...own, ...direct];
}
