import { CompletionItemKind } from "vscode-languageserver-types";
import { type Analysis, analyse, type Project } from "../../check/analysis";
import { dispatchesOf } from "../../check/dispatch";
import { distinctBy } from "../../common/grouping";
import type { TextFile } from "../../readers/reader";
import type { Syntax } from "../../readers/repair/syntax";
import { endsLine, lineStartAt } from "../../readers/spelling/lines";
import type { Label } from "../../references/dispatch/matches";
import { importersOf, snapshotOf } from "../../references/importers";
import { requestsOf, touches } from "../cursor/place";
import { toolCard } from "../hover/tool-card";
import { type Caret, withStandIn } from "./caret";
import { type Completion, completionsOf } from "./spelling";
import type { Suggestion } from "./suggestion";

/** Quick looks that spare other strings and keys a search of the project. The syntax decides afterwards. */
const BEFORE_VALUE = /\bcase\s*$|\bcase\b.*\|\s*$|(name|tool)\w*["'\])]*\s*([=!]=+\s*|(not )?in [[({].*)$/i;
const BEFORE_TABLE = /tool|handler|dispatch|func|registry|action|command/i;
const LOOKUP = /(\[|\.get\()[\w.["']*(name|tool)/i;

/** The tools' names, in a comparison, a `case` or a table of handlers that a call's name reaches. */
export function dispatcherCompletions(file: TextFile, caret: Caret, syntax: Syntax, project: Project): Completion[] {
  const ahead = (offset: number): string => file.text.slice(lineStartAt(file.text, offset), offset);
  const mayBeLabel =
    caret.expects === "key"
      ? BEFORE_TABLE.test(ahead(caret.listStart)) && LOOKUP.test(file.text)
      : BEFORE_VALUE.test(ahead(caret.start));
  if (syntax.data || !mayBeLabel) return [];
  const { text, offset } = withStandIn(withBody(file.text, caret, syntax), caret, "");
  const typed = { ...file, text };
  const files = snapshotOf(project.files, typed);
  const own = analyse(typed, { ...project, files });
  const source = own.usage().programOf(typed)?.source;
  if (!source) return [];
  const isHere = ({ use: { program, node } }: Label): boolean =>
    program.source.uri === file.uri && touches(node, offset);
  let suggestions = namesFor(own, isHere, caret);
  if (suggestions.length === 0)
    suggestions = importersOf({ source }, files).found.flatMap(({ program }) =>
      namesFor(analyse(program.source, { ...project, files }), isHere, caret),
    );
  const distinct = distinctBy(suggestions, ({ label }) => label);
  return completionsOf(distinct, caret, source);
}

/** Those that the code does not handle yet come first. */
function namesFor(analysis: Analysis, isHere: (label: Label) => boolean, { expects }: Caret): Suggestion[] {
  const { subjects, project } = analysis;
  return [...dispatchesOf(analysis, subjects, project.files)].flatMap(([subject, { matches }]) => {
    const labels = matches.flatMap((match) => match.labels);
    if (!labels.some(isHere)) return [];
    const isHandled = (name: string): boolean => labels.some((label) => label.name === name);
    return requestsOf({ ...analysis, subjects: [subject] })
      .flatMap(({ tools }) => tools)
      .flatMap((tool): Suggestion[] => {
        if (!tool.name) return [];
        const described = { label: tool.name, kind: CompletionItemKind.Function, documentation: toolCard(tool) };
        return [
          expects === "key"
            ? { ...described, is: "key", value: undefined }
            : { ...described, is: "values", values: [tool.name] },
        ];
      })
      .sort((first, second) => Number(isHandled(first.label)) - Number(isHandled(second.label)));
  });
}

/** A `case` or a Python condition that ends at the caret gets what it needs to parse. */
function withBody(text: string, { start, end, expects }: Caret, { script }: Syntax): string {
  const line = text.slice(lineStartAt(text, start), start);
  const needsBody = script ? /\bcase\s*$/.test(line) : /^\s*(if|elif|case)\b/.test(line);
  if (expects === "key" || !needsBody || !endsLine(text, end)) return text;
  return `${text.slice(0, end)}${script ? ":" : ": pass"}${text.slice(end)}`;
}
