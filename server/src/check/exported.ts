import type { Reader } from "../references/flow/moves";
import { importersOf } from "../references/importers";
import type { Settings } from "../request/settings";
import type { Subject } from "../request/subject";
import { checkSubjects, unlessChanged } from "../rules/check";
import { type Finding, isSameFinding, underlined } from "../rules/finding";
import { asImportersLeave, operationOf } from "./changed-abroad";
import { valueSpanOf } from "./gate/sites";
import { isOverridden } from "./overridden";
import type { Usage } from "./usage";

const MAX_FILES = 30;

/**
 * An error on a tool or a message that this file does not send holds only if its importers leave the fault as it is.
 * One that sends the fault confirms it, one that replaces it clears it, and one that may do either leaves a warning.
 * An error on a request is a warning too when it rests on a value that an importer changes.
 */
export function afterImporters(finding: Finding, usage: () => Usage, settings: Settings): Finding[] {
  const { level, request, fault } = finding;
  if (isOverridden(finding, usage)) return [];
  if (level === "warning" && request?.subject.role === "tool" && request.subject.via?.condition)
    return [confirmedByImporter(finding, usage(), settings) ?? finding];
  if (level !== "error" || !request?.subject.inProgram) return [finding];
  const { subject } = request;
  if (subject.role === "request") {
    const value = asImportersLeave(subject.value, usage());
    const isKept =
      value === subject.value ||
      sameIn([{ ...subject, value }], { ...finding, ...underlined(fault.at) }, usage(), settings)?.level === "error";
    return [isKept ? finding : unlessChanged(finding)];
  }
  const { at } = fault;
  const place = usage().placeAt("kind" in at && at.kind === "property" ? valueSpanOf(at) : at);
  if (!place) return [finding];
  const { sends, readers } = usage().usersOf(place, []);
  const abroad = readers.filter(({ program, how }) => program !== place.program && how !== "logs" && how !== "unseen");
  if (abroad.length === 0) return [finding];
  const sent = sends.flatMap(({ subjects }) => subjects);
  const confirmed = sameIn(sent, finding, usage(), settings);
  if (confirmed?.level === "error") return [finding];
  const isReplaced =
    !confirmed && abroad.some((reader) => reader.how === "writes" || (sends.length === 0 && rewords(reader)));
  return isReplaced ? [] : [unlessChanged(finding)];
}

/** A framework's tool has its fault as a warning where it is defined. An importer that sends it to Claude settles it. */
function confirmedByImporter(finding: Finding, usage: Usage, settings: Settings): Finding | undefined {
  const sources = new Map([[finding.source.uri, finding.source]]);
  for (const source of sources.values()) {
    const requests = usage.subjectsOf(source).filter(({ role }) => role === "request");
    const found = sameIn(requests, finding, usage, settings);
    if (found?.level === "error") return { ...finding, level: "error", message: found.message };
    for (const { program } of importersOf({ source }, usage.files).found)
      if (sources.size < MAX_FILES) sources.set(program.source.uri, program.source);
  }
  return undefined;
}

function sameIn(subjects: Subject[], finding: Finding, usage: Usage, settings: Settings): Finding | undefined {
  return checkSubjects(subjects, settings, usage.files).find((other) => isSameFinding(other, finding));
}

function rewords(reader: Reader): boolean {
  const operation = operationOf(reader);
  return operation === "replaceAll" || operation === "replaceFirst" || operation === "reword";
}
