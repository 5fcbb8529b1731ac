import { belongsToTests } from "../../common/test-files";
import { pathInProject } from "../../common/text";
import { readerFor } from "../../readers";
import type { TextFile } from "../../readers/reader";
import type { Files } from "../../values/reading";

const RECORDING =
  /\/(cassettes|recordings|logs|(__)?snapshots(__)?)\/|[/.](logs?|recorded|recording|snap|har)(\.(json\w?|ya?ml|txt))?$/i;

/** A recording says what was sent, and a test's request is the way it is for a reason that only its author knows. */
export function objectionToFile(file: TextFile, files: Files): string | undefined {
  const reader = readerFor(file);
  if (reader?.lineByLine || (!reader?.lower && RECORDING.test(pathInProject(file.uri, files))))
    return "this is a recording";
  return belongsToTests(file.uri, files) ? "this is a test" : undefined;
}
