import { isColorSupported } from "picocolors";
import { modelTable } from "../catalog/models";
import type { Analysis } from "../check/analysis";
import { withoutCredentials } from "../common/credentials";
import { counted, printable } from "../common/text";
import { CONFIG_NAME } from "../config/config";
import type { Piece } from "../disk/pieces";
import { sampleFiles } from "../disk/samples";
import { isIrrelevant } from "../disk/skim";
import { type ConfigFile, openWorkspace } from "../disk/workspace";
import type { Finding } from "../rules/finding";
import { nearMiss } from "../rules/wording";
import { type Checking, checkFile } from "./check-file";
import { shownFixOf } from "./fix-report";
import { githubFormat } from "./formats/github";
import { jsonFormat } from "./formats/json";
import { sarifFormat } from "./formats/sarif";
import { textFormat } from "./formats/text";
import { configured, type Input, inputsOf } from "./inputs";
import { deferSignals } from "./interruption";
import { type CheckOptions, UsageError } from "./options";
import { diagnosticOf, type Format, type Summary, shownPath, type Unchecked } from "./report";
import { terminalOn } from "./terminal";
import { isWorthSampling, uncheckedIn } from "./unchecked";

const TOTALS = { error: "errors", warning: "warnings", hint: "hints" } as const;
/** Most files take less time than a look at the clock is worth. */
const FILES_PER_PROGRESS = 100;

/** Gives the exit code. */
export async function runCheck(options: CheckOptions): Promise<number> {
  const { folders, files } = inputsOf(options);
  const workspace = openWorkspace(folders);
  // A diff, or fixed standard input, has standard output to itself.
  const printsText = options.diff || (options.fixes !== undefined && options.paths.includes("-"));
  const stream = printsText ? process.stderr : process.stdout;
  const terminal = terminalOn(stream);
  const format = formatOf(options, isColorSupported && (stream.isTTY || "FORCE_COLOR" in process.env));
  const summary: Summary = {
    files: 0,
    requests: 0,
    partialRequests: 0,
    fragments: 0,
    partialFragments: 0,
    tools: 0,
    partialTools: 0,
    errors: 0,
    warnings: 0,
    hints: 0,
    fixed: 0,
  };
  const report = (finding: Finding, piece?: Piece, analysis?: Analysis): void => {
    if (finding.level === "hint" && !options.hints) return;
    summary[TOTALS[finding.level]]++;
    if (options.diff) return;
    const diagnostic = diagnosticOf(finding, piece, format.wantsExcerpts === true);
    const wantsFix = options.format === "text" || (options.format === "json" && options.fixes);
    const fix = wantsFix && analysis ? shownFixOf(finding, analysis, options) : undefined;
    terminal.write(format.diagnostic({ ...diagnostic, fix }));
  };
  let hasFailed = false;
  const fail = (message: string): void => {
    hasFailed = true;
    process.stderr.write(`toolcheck: ${printable(message)}\n`);
  };
  const note = (line: string): void => {
    const shown = printable(withoutCredentials(line));
    if (format.note) terminal.write(format.note(shown));
    else process.stderr.write(`${shown}\n`);
  };
  const run: Checking = { options, summary, tools: new Map(), report, note, fail };

  if (options.model !== undefined && folders[0]) expectKnownModel(options.model, workspace.configIn(folders[0]));
  terminal.write(format.start());
  const { inputs, configs } = configured(files, workspace);
  for (const finding of configs.flatMap(({ findings }) => findings)) report(finding);
  const pendingSignal = options.fixes && !printsText ? deferSignals() : undefined;
  let signal: NodeJS.Signals | undefined;
  for (const [index, input] of inputs.entries()) {
    const isSkipped = input.isOfOtherProject || (!input.isNamed && isIrrelevant(input.path));
    if (!isSkipped || index % FILES_PER_PROGRESS === 0)
      terminal.progress(() => `Checking file ${index + 1} of ${inputs.length}: ${shownPath(input.path)}`);
    if (isSkipped) summary.files++;
    else {
      checkFile(input, workspace, run);
      signal = pendingSignal && (await pendingSignal());
      if (signal) break;
    }
  }
  summary.tools = run.tools.size;
  summary.partialTools = [...run.tools.values()].filter(Boolean).length;
  if (summary.requests + summary.fragments + summary.tools === 0 && !options.diff)
    summary.unchecked = uncheckedInRun(inputs, run);
  terminal.write(options.diff ? `${counted(summary.fixed, "fix", "fixes")} would be applied.\n` : format.end(summary));
  terminal.flush();
  if (signal) {
    fail(
      `stopped by ${signal} after ${summary.files} of ${counted(inputs.length, "file")}. The others are as they were.`,
    );
    return 128 + (require("node:os") as typeof import("node:os")).constants.signals[signal];
  }
  if (hasFailed) return 2;
  return summary.errors > 0 || summary.warnings > options.maxWarnings || (options.diff && summary.fixed > 0) ? 1 : 0;
}

function uncheckedInRun(inputs: Input[], { options, stdinText }: Checking): Unchecked[] {
  const named = inputs.filter(({ isNamed, isStdin }) => isNamed && !isStdin).map(({ path }) => path);
  const folders = options.paths.filter((name) => name !== "-");
  const piped = stdinText === undefined ? [] : [{ file: options.stdinName, text: stdinText }];
  return uncheckedIn([...piped, ...sampleFiles(named, folders, isWorthSampling)]);
}

function formatOf({ format }: CheckOptions, useColor: boolean): Format {
  return format === "text"
    ? textFormat(useColor)
    : { json: jsonFormat, sarif: sarifFormat, github: githubFormat }[format]();
}

/** With no facts about the model, every request would pass, and the answer would be wrong. */
function expectKnownModel(id: string, config: ConfigFile | undefined): void {
  const models = modelTable(config?.settingsFor("").models);
  if (models.find(id)) return;
  const meant = nearMiss(
    id,
    models.all.map((model) => model.id),
  );
  const file = config ? shownPath(`${config.folder}/${CONFIG_NAME}`) : CONFIG_NAME;
  throw new UsageError(
    `--model: "${id}" is not a known model. ${meant ? `Use "${meant}", or add` : "Add"} it under "models" in ${file}.`,
  );
}
