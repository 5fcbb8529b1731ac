import { perObject } from "../../common/lazy";
import { firstIndexWhere } from "../../common/search";
import { escaped, fileNameOf } from "../../common/text";
import { type Edit, editedSpan } from "../../values/edit";
import { stepsFrom } from "../../values/path";
import type { Span, Value } from "../../values/value";
import type { Analysis } from "../analysis";
import { mentionOf } from "./reply";

/** Beside a request, these say what came of it or when it was sent. */
const RECORD_KEY =
  /^(res|response|reply|status|status_?code|error|expected\w*|time|timestamp|ts|date|(created|recorded|started)\w*|duration\w*|level)$/i;

interface Survey {
  records: Span[];
  /** The starts of values that stand in several places, as through a YAML alias or a shell variable. */
  repeated: Set<number>;
  reader: string | undefined;
}

/** A record of the past stays as it is, and a value that something else reads has to suit that too. */
export function objectionInData(edits: Edit[], analysis: Analysis): string | undefined {
  const { records, repeated, reader } = surveyOf(analysis);
  const spans = edits.map(editedSpan);
  const isRecorded = ({ start }: Span): boolean =>
    (records[firstIndexWhere(records, ({ end }) => end > start)]?.start ?? Infinity) <= start;
  if (spans.some(isRecorded)) return "this is a recording";
  if (spans.some(({ start }) => repeated.has(start))) return "the value is also used elsewhere";
  return reader && `${reader} reads this file`;
}

const surveyOf = perObject((analysis: Analysis): Survey => {
  const { candidates, subjects } = analysis;
  const survey: Survey = { records: [], repeated: new Set(), reader: readerOf(analysis) };
  const placeOf = ({ kind, start }: Value): string => `${kind} ${start}`;
  const roots = new Set(subjects.map(({ value, batchEntry }) => placeOf(batchEntry?.value ?? value)));
  const findRecords = (value: Value): void => {
    if (roots.has(placeOf(value))) return;
    if (value.kind === "object" && value.properties.some(({ key }) => RECORD_KEY.test(key))) survey.records.push(value);
    else for (const step of stepsFrom(value)) findRecords(step.value);
  };
  const seen = new Set<string>();
  const isRepeat = (kind: string, { start, end }: Span): boolean =>
    seen.size === seen.add(`${kind} ${start} ${end}`).size;
  const findRepeats = (value: Value): void => {
    if (value.kind === "unknown" || value.kind === "absent") return;
    if (isRepeat(value.kind, value)) survey.repeated.add(value.start);
    for (const { property, value: part } of stepsFrom(value)) {
      if (property && isRepeat("property", property)) survey.repeated.add(property.start);
      findRepeats(part);
    }
  };
  for (const { value } of candidates) {
    findRecords(value);
    // JSON cannot name a value.
    if (analysis.source.lineComment === "#") findRepeats(value);
  }
  return survey;
});

/** What a program does with a file that it opens is not followed, so any that names this one counts. */
function readerOf({ file, usage }: Analysis): string | undefined {
  const { files } = usage();
  if (!files.search) return undefined;
  const name = fileNameOf(file.uri);
  const uris = files.search(/\.(jsonc?|ya?ml)["'`]/)?.length === 0 ? [] : files.search(new RegExp(escaped(name)));
  const reader = uris?.find((uri) => {
    const program = usage().programAt(uri);
    return !program || program.imports.some((each) => each.endsWith(`/${name}`)) || mentionOf(name, program, []);
  });
  return reader && fileNameOf(reader);
}
