import { lazy } from "../common/lazy";
import { causeOf } from "../common/text";
import { readerFor } from "../readers";
import { importedProgram, keepProgram } from "../readers/imported";
import type { ProgramReading } from "../readers/program";
import { readOnce } from "../readers/read-once";
import type { TextFile } from "../readers/reader";
import { isInOtherProject } from "../readers/relevance";
import { recognise } from "../request/recognition/recognise";
import type { Settings } from "../request/settings";
import type { Subject } from "../request/subject";
import { checkSubjects } from "../rules/check";
import { INTERNAL_ERROR, LIMIT_EXCEEDED, SYNTAX_ERROR, UNREADABLE_FILE } from "../rules/file-problems";
import { type Finding, findingOf, type Problem } from "../rules/finding";
import { withLevels } from "../rules/levels";
import type { RulePage } from "../rules/rule";
import { LimitError, tooLong } from "../values/limits";
import type { Files, Reading } from "../values/reading";
import { NO_SOURCE, type Source } from "../values/source";
import { dispatchFindings } from "./dispatch-findings";
import { afterDoubts } from "./doubts";
import { EarlierFindings } from "./earlier-findings";
import { afterImporters } from "./exported";
import { withoutIgnored } from "./ignore";
import { ignoreMistakes } from "./ignore-mistakes";
import { namesakeFindings } from "./namesakes";
import { placeFindings } from "./placement";
import { withoutExpected } from "./refusal-tests";
import { listingJudge } from "./unlisted";
import { Usage } from "./usage";
import { Verdicts } from "./verdicts";

/** What surrounds a file. */
export interface Project {
  files: Files;
  settings: Settings;
  /** The `custom_id`s in the earlier pieces of a batch file that is read in pieces. */
  batchIds?: Set<string>;
}

/** One version of one file, read once and shared by all features. */
export interface Analysis extends ProgramReading {
  file: TextFile;
  project: Project;
  subjects: Subject[];
  /** The findings in this file, in order. Computed on first use. */
  findings(): Finding[];
  /** The same as they are shown. After an edit that cannot change them, they are only moved. */
  problems(): Problem[];
  /** The other files that the findings rest on, which may be more than the values do. */
  restsOn(): { uris: string[]; anyProgram: boolean };
  /** Who uses the file's values, here and in other files. Computed on first use. */
  usage(): Usage;
}

/** Never throws: what goes wrong becomes a finding. `afterEdit` is that of an analysis that is no longer needed. */
export function analyse(file: TextFile, project: Project, afterEdit?: Reading["afterEdit"]): Analysis {
  const { reading, subjects, failure } = read(file, project, afterEdit);
  const verdicts = Verdicts.of(reading, project);
  const { consulted } = verdicts;
  let asked: Usage | undefined;
  const usage = (): Usage => {
    if (reading.program && !asked) keepProgram(file, reading.program);
    asked ??= new Usage(file, consulted.files, subjects, (other, files) => read(other, { ...project, files }).subjects);
    return asked;
  };
  const restsOn = lazy(() => {
    problems();
    return { uris: [...reading.dependencies, ...consulted.uris], anyProgram: consulted.hasSearched };
  });
  const ofDispatchers = (): Finding[] => {
    try {
      return dispatchFindings({ file, subjects, project, usage }, consulted.files);
    } catch (error) {
      return [fileFinding(INTERNAL_ERROR, file, `Toolcheck failed while following the tools' names: ${error}`)];
    }
  };
  const ruled = lazy(() => checkSubjects(subjects, project.settings, project.files));
  const namesakes = lazy(() => namesakeFindings({ ...reading, subjects }, usage, consulted.files, project));
  const ofValues = (): Finding[] => [...ruled(), ...namesakes()];
  const judged = (): Finding[] => {
    const checkAlone = (other: Source): Finding[] =>
      checkSubjects(usage().subjectsOf(other), project.settings, project.files);
    const placed = placeFindings(ruled(), reading.source, (other) => verdicts.findingsIn(other, checkAlone));
    const afterListing = listingJudge(usage, project.settings);
    const found = verdicts.settle(
      withoutExpected(placed, usage).flatMap((finding) => afterDoubts(finding, usage) ?? []),
      (finding) => afterImporters(finding, usage, project.settings).flatMap(afterListing),
    );
    const all = [...found, ...namesakes(), ...ofDispatchers()];
    const mayLast = reading.evaluation && !asked?.restsOnAllCode;
    verdicts.latest = mayLast ? EarlierFindings.of(reading, ofValues(), all, asked?.followedNames()) : undefined;
    return all;
  };
  const shown = <Found extends Problem>(found: Found[]): (Found | Finding)[] => {
    const own = [...(failure ? [failure] : syntaxFindings(reading, subjects)), ...found];
    const all = [...own, ...ignoreMistakes(own, reading, subjects, project.settings)];
    const kept = withLevels(withoutIgnored(all, reading.source, subjects), project.settings);
    return kept.sort((first, second) => first.start - second.start);
  };
  const findings = lazy(() => shown(judged()));
  const problems = lazy((): Problem[] => {
    const moved = verdicts.latest?.movedTo(reading, ofValues);
    if (!moved) return findings();
    verdicts.latest = moved;
    return shown(moved.judged);
  });
  return { ...reading, file, project, subjects, findings, problems, usage, restsOn };
}

/** A finding about a whole file, shown at its start. */
function fileFinding(rule: RulePage, { uri, text }: TextFile, message: string): Finding {
  const source = { ...NO_SOURCE, uri, text };
  return findingOf(rule, { at: { source, start: 0, end: Math.min(1, text.length) }, message });
}

/** Says why a file was not checked. An error with a `code` is the system's, or one of decoding. */
export function failureFinding(file: TextFile, error: unknown): Finding {
  if (error instanceof LimitError)
    return fileFinding(LIMIT_EXCEEDED, file, `This file was not checked. ${error.message}`);
  return error instanceof Error && "code" in error
    ? fileFinding(UNREADABLE_FILE, file, `This was not checked: ${causeOf(error)}.`)
    : fileFinding(INTERNAL_ERROR, file, `Toolcheck failed while reading this file: ${error}`);
}

interface Read {
  reading: ProgramReading;
  subjects: Subject[];
  failure?: Finding;
}

function read(file: TextFile, project: Project, afterEdit?: Reading["afterEdit"]): Read {
  const reader = readerFor(file);
  if (!reader?.mayHoldCandidates(file.text, file.uri)) return unread(file);
  if (reader.lower && isInOtherProject(file, project.files)) return unread(file);
  try {
    if (file.text.length > reader.maxLength) throw tooLong(reader.maxLength);
    const reading: ProgramReading = afterEdit?.(file.text, project.files) ?? readOnce(reader, file, project.files);
    // A file that is checked now is often imported by one that is checked next.
    if (reading.program && !afterEdit) importedProgram(file, reading.program);
    const failure = reading.failure && failureFinding(file, reading.failure);
    return { reading, subjects: recognise(reading.candidates, project.batchIds), failure };
  } catch (error) {
    return unread(file, failureFinding(file, error));
  }
}

function unread({ uri, text }: TextFile, failure?: Finding): Read {
  const reading = { source: { ...NO_SOURCE, uri, text }, candidates: [], syntaxErrors: [], dependencies: [] };
  return { reading, subjects: [], failure };
}

const REQUEST_TEXT = /"model"\s*:\s*"claude-|^model: ["']?claude-/m;
const MESSAGES_KEY = /"messages"|^messages:/m;

/** Only the first error counts: the others usually follow from it. */
function syntaxFindings({ source, syntaxErrors: [first] }: Reading, subjects: Subject[]): Finding[] {
  if (!first || first.unsure) return [];
  const isRequestFile = subjects.length > 0 || (REQUEST_TEXT.test(source.text) && MESSAGES_KEY.test(source.text));
  if (!isRequestFile) return [];
  const level = subjects.length > 0 && !subjects.some(({ inProgram }) => inProgram) ? "error" : "warning";
  const message = `${first.message} The text around this place was not checked.`;
  return [findingOf(SYNTAX_ERROR, { at: { source, start: first.start, end: first.end }, message, level })];
}
