import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { extname } from "node:path";
import { type Analysis, failureFinding } from "../check/analysis";
import { isFragment, isPartlyKnown, offeredTools } from "../check/coverage";
import { isInOtherLanguage } from "../check/language";
import { analysePieces } from "../check/pieces";
import { fixForModel } from "../check/switch-model";
import { causeOf } from "../common/text";
import { uriOf } from "../disk/paths";
import { contentOf, type Piece, readPieces, STDIN, unreadable, withText } from "../disk/pieces";
import type { Workspace } from "../disk/workspace";
import { readerFor } from "../readers";
import { UNREADABLE_FILE } from "../rules/file-problems";
import type { Finding } from "../rules/finding";
import { notesOn } from "./fix-report";
import type { Input } from "./inputs";
import type { CheckOptions } from "./options";
import { type Summary, shownPath } from "./report";
import { patchOf, writeFixed } from "./write-fixed";

/** One run of `toolcheck check`. */
export interface Checking {
  options: CheckOptions;
  summary: Summary;
  /** What `offeredTools` has found so far. A tool that several files reach counts once. */
  tools: Map<string, boolean>;
  report(finding: Finding, piece?: Piece, analysis?: Analysis): void;
  note(line: string): void;
  /** Says what could not be done, and makes the exit code 2. */
  fail(message: string): void;
  /** The start of standard input, which cannot be read again. */
  stdinText?: string;
}

export function checkFile(input: Input, workspace: Workspace, run: Checking): void {
  const { fixes, diff } = run.options;
  const echoes = input.isStdin && fixes && !diff;
  let output: Buffer | string | undefined;
  try {
    // An editor puts the output in place of its text, so whatever goes wrong, the input comes out again.
    if (echoes) output = readFileSync(STDIN);
    output = checkSource(output ?? (input.isStdin ? STDIN : input.path), input, workspace, run) ?? output;
  } catch (error) {
    const finding = failureFinding({ uri: uriOf(input.path), text: "" }, error);
    const isFatal = input.isStdin || (input.isNamed && finding.rule === UNREADABLE_FILE);
    if (isFatal) run.fail(`cannot check ${nameOf(input)}: ${causeOf(error as Error)}`);
    if (!isFatal || run.options.format !== "text") run.report(finding);
  }
  if (echoes && output) process.stdout.write(output);
}

/** Gives the fixed content, when there is any. */
function checkSource(
  source: string | number | Buffer,
  input: Input,
  workspace: Workspace,
  run: Checking,
): string | undefined {
  const uri = uriOf(input.path);
  const { files, settings, ignored } = workspace.surroundingsOf(uri);
  const { options, summary } = run;
  const reader = readerFor({ uri });
  if (input.error || !reader) throw input.error;
  summary.files++;
  if (ignored) return undefined;
  const project = { files, settings: { ...settings, switchTo: options.model, skipsHints: !options.hints } };
  let content: string | undefined;
  for (const { piece, analysis: read } of analysePieces(uri, readPieces(source, reader), project)) {
    if (input.isStdin && run.stdinText === undefined) {
      run.stdinText = piece.text;
      if (isInOtherLanguage(read, reader))
        throw unreadable(`it does not parse as a ${extname(input.path)} file. --stdin-filename names its language`);
    }
    const analysis = options.fixes && !reader.lineByLine ? fix(read, piece, input, run) : read;
    const fixed = withText(piece, analysis.file.text);
    if (fixed !== piece) content = contentOf(fixed);
    tally(analysis, fixed, run);
  }
  return content;
}

/** Gives the analysis of the text as it now stands on disk, or would after the diff. */
function fix(before: Analysis, piece: Piece, input: Input, run: Checking): Analysis {
  const result = fixForModel(before, run.options.fixes ?? "safe");
  const { analysis, applied } = result;
  const fixed = withText(piece, analysis.file.text);
  if (applied.length > 0 && !write(piece, contentOf(fixed), input, run)) return before;
  run.summary.fixed += applied.length;
  for (const line of notesOn(result, nameOf(input), fixed, run.options)) run.note(line);
  return analysis;
}

function write(piece: Piece, fixed: string, input: Input, run: Checking): boolean {
  try {
    if (!isUtf8(piece.bytes)) throw new Error("it is not valid UTF-8, so writing it would lose text");
    if (run.options.diff) process.stdout.write(patchOf(shownPath(input.path), contentOf(piece), fixed));
    else if (!input.isStdin) writeFixed(input.path, piece.bytes, fixed);
    return true;
  } catch (error) {
    run.fail(`cannot fix ${nameOf(input)}: ${causeOf(error as Error)}`);
    return false;
  }
}

function nameOf({ isStdin, path }: Input): string {
  return isStdin ? "standard input" : shownPath(path);
}

function tally(analysis: Analysis, piece: Piece, { summary, tools, report }: Checking): void {
  const { subjects, findings } = analysis;
  offeredTools(subjects, tools);
  for (const subject of subjects) {
    const isRequest = subject.role === "request";
    if (!isRequest && !isFragment(subject)) continue;
    summary[isRequest ? "requests" : "fragments"]++;
    if (isPartlyKnown(subject)) summary[isRequest ? "partialRequests" : "partialFragments"]++;
  }
  for (const finding of findings()) report(finding, piece, analysis);
}
