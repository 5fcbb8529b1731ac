import {
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  CodeActionTriggerKind,
  type ServerCapabilities,
  type WorkspaceEdit,
} from "vscode-languageserver";
import { fixAll } from "../check/fix-all";
import { gated } from "../check/fixes";
import { triedFixesOf } from "../check/tried-fixes";
import { renamingFix } from "../features/navigation/rename";
import { refactorings } from "../features/refactorings/refactorings";
import type { Finding } from "../rules/finding";
import type { Range } from "../values/value";
import { modelCheckActions } from "./commands/check-against-model";
import { type Converter, offsetsIn } from "./convert";
import { changeTo } from "./difference";
import { type OpenDocument, shows } from "./document";
import { diagnosticOf } from "./findings";
import { ignoreActions } from "./ignore-actions";
import { othersOf } from "./others";
import type { Editor } from "./session";

const FIX_ALL = `${CodeActionKind.SourceFixAll}.toolcheck`;
const FIX_ALL_CELLS = `notebook.${FIX_ALL}`;

/** A menu for a selection that covers more findings than this would be of no use. */
const MAX_FINDINGS = 20;

export function codeActionsAt(
  document: OpenDocument,
  { range, context: { only } }: CodeActionParams,
  editor: Editor,
): CodeAction[] {
  const { convert } = editor.workspace;
  const asks = (kind: string): boolean =>
    only?.some((prefix) => `${kind}.`.startsWith(`${prefix}.`)) ?? !kind.endsWith(FIX_ALL);
  const selection = offsetsIn(document.text, range);
  return [
    ...(asks(CodeActionKind.QuickFix) ? quickFixes(document, selection, editor) : []),
    ...(asks(CodeActionKind.RefactorRewrite) ? rewrites(document, selection, convert) : []),
    ...(asks(CodeActionKind.Source) ? modelCheckActions(document, editor) : []),
    ...(asks(FIX_ALL) ? safeFixes(document, FIX_ALL, convert) : []),
    ...(document.cells && asks(FIX_ALL_CELLS) ? safeFixes(document, FIX_ALL_CELLS, convert) : []),
  ];
}

export function registerCodeActions(): ServerCapabilities {
  return {
    codeActionProvider: {
      codeActionKinds: [
        CodeActionKind.QuickFix,
        CodeActionKind.RefactorRewrite,
        CodeActionKind.Source,
        FIX_ALL,
        FIX_ALL_CELLS,
      ],
    },
  };
}

/** Editors also ask whenever the cursor moves, to decide on the light bulb. */
export function isForLightBulb({ context: { only, triggerKind, diagnostics } }: CodeActionParams): boolean {
  return (
    !only &&
    triggerKind === CodeActionTriggerKind.Automatic &&
    !diagnostics.some(({ source }) => source === "toolcheck")
  );
}

function quickFixes(document: OpenDocument, selection: Range, { workspace }: Editor): CodeAction[] {
  const { convert } = workspace;
  const isSelected = ({ start, end }: Range): boolean => start <= selection.end && selection.start <= end;
  const isOnProblem = document.problems().some(isSelected);
  const findings = isOnProblem ? document.findings().filter(isSelected).slice(0, MAX_FINDINGS) : [];
  const breakages = document.breakages().filter(isSelected).slice(0, MAX_FINDINGS);
  const actionOf = (finding: Finding, title: string, edit: WorkspaceEdit): CodeAction => ({
    title,
    kind: CodeActionKind.QuickFix,
    diagnostics: [diagnosticOf(finding, convert)],
    edit,
  });
  const repairs = [...findings, ...breakages].flatMap((finding) =>
    triedFixesOf(finding, document.analysis())
      .map((fix) => renamingFix(fix, document.analysis(), othersOf(document, workspace)) ?? fix)
      .map(({ title, changes, preferred }) => ({
        ...actionOf(finding, title, convert.edit(changes)),
        isPreferred: preferred,
      })),
  );
  const ignores = findings.flatMap((finding) =>
    ignoreActions(finding, document, convert).map(({ title, edit }) => actionOf(finding, title, edit)),
  );
  const distinct = new Map(
    [...repairs, ...ignores].map((action) => [JSON.stringify([action.title, action.edit]), action]),
  );
  return [...distinct.values()];
}

function rewrites(document: OpenDocument, selection: Range, convert: Converter): CodeAction[] {
  const analysis = document.analysis();
  return refactorings(analysis, selection.start).flatMap((refactoring) => {
    const fix = gated({ ...refactoring, safety: "manual" }, analysis);
    return fix ? { title: fix.title, kind: CodeActionKind.RefactorRewrite, edit: convert.edit(fix.changes) } : [];
  });
}

/** In a notebook, the editor asks each cell for its own fixes, or one cell for those of all. */
function safeFixes(document: OpenDocument, kind: string, convert: Converter): CodeAction[] {
  if (document.project.ignored) return [];
  const { analysis, applied } = fixAll(document.analysis(), "safe");
  if (applied.length === 0) return [];
  const { source, edits: all } = changeTo(document.analysis().source, analysis.file.text);
  const edits = all.filter((edit) => kind === FIX_ALL_CELLS || shows(document, edit));
  return edits.length > 0
    ? [{ title: "Apply all safe Toolcheck fixes", kind, edit: convert.edit([{ source, edits }]) }]
    : [];
}
