import type { TextDocument } from "vscode-languageserver-textdocument";
import { type Analysis, analyse } from "../check/analysis";
import { lazy } from "../common/lazy";
import { readConfig } from "../config/read";
import type { Surroundings } from "../disk/workspace";
import { hasSwitched, whatWouldBreak, withBreakages } from "../features/model-switch";
import { readerFor } from "../readers";
import type { TextFile } from "../readers/reader";
import type { Finding, Problem } from "../rules/finding";
import type { Range } from "../values/value";
import type { Positions } from "./convert";
import type { Cell } from "./notebook";
import { dependenciesOf, isConfig, uriKey } from "./uris";

/** At this share of its reader's limit, a text takes about a tenth of a second. */
const LARGE_SHARE = 1 / 16;

/** One state of an open document. Any change to its text, imports or configuration makes a new one. */
export class OpenDocument {
  readonly file: TextFile;
  readonly version: number;
  /** It is read on the worker, so that it delays no other document. */
  readonly isLarge: boolean;
  /** What the editor shows of it: its whole text, or in the view of a notebook's cell only that cell. */
  readonly text: Positions;
  readonly shown: Range;
  /** The keys of the other files that have been read for it. */
  dependencies: string[] = [];
  /** From the latest text that had one. Each state hands it on to the next. */
  afterEdit: Analysis["afterEdit"];

  constructor(
    /** Its URI as `uriKey` spells it. */
    readonly key: string,
    text: TextDocument,
    readonly project: Surroundings,
    /** The model that the user is checking it against. */
    readonly switchTo?: string,
    readonly cells?: Cell[],
  ) {
    // The engine compares this with the URIs of files on disk.
    this.file = { uri: key, text: text.getText(), languageId: text.languageId };
    this.version = text.version;
    this.text = text;
    this.shown = { start: 0, end: this.file.text.length };
    this.isLarge = !cells && this.file.text.length > (readerFor(this.file)?.maxLength ?? Infinity) * LARGE_SHARE;
  }

  /** The documents that the editor knows it as. A notebook's cells share one analysis. */
  readonly views = lazy(
    (): OpenDocument[] => this.cells?.map((cell) => ({ ...this, text: cell, shown: cell })) ?? [this],
  );

  readonly analysis = lazy((): Analysis => {
    const analysis = analyse(this.file, this.project, this.afterEdit);
    // Any other reading may have used it up, even one that then failed.
    if (analysis.afterEdit || analysis.syntaxErrors.length === 0) this.afterEdit = analysis.afterEdit;
    this.dependencies = analysis.dependencies.map(uriKey);
    return analysis;
  });

  readonly problems = lazy((): Problem[] => {
    if (isConfig(this.file.uri) || this.project.ignored) return this.findings();
    this.dependencies = dependenciesOf(this.analysis());
    return this.analysis().problems();
  });

  /** The problems with what it takes to fix them, which may cost far more. */
  readonly findings = lazy((): Finding[] => {
    if (isConfig(this.file.uri)) return readConfig(this.file).findings;
    return this.project.ignored ? [] : this.analysis().findings();
  });

  /** The findings that only `switchTo` brings. */
  readonly breakages = lazy((): Finding[] => (this.switchTo ? whatWouldBreak(this.analysis(), this.switchTo) : []));

  /** All that the editor underlines. */
  readonly marked = (): Problem[] => withBreakages(this.problems(), this.breakages());

  /** The switch has been made, so there is nothing left to check it against. */
  readonly hasSwitched = (): boolean => this.switchTo !== undefined && hasSwitched(this.analysis(), this.switchTo);
}

export function shows({ shown }: OpenDocument, { start }: Range): boolean {
  return shown.start <= start && start <= shown.end;
}
