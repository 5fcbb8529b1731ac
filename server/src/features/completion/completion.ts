import { CompletionItemKind } from "vscode-languageserver-types";
import { modelTable } from "../../catalog/models";
import { type Analysis, analyse, type Project } from "../../check/analysis";
import { readerFor } from "../../readers";
import type { Reader, TextFile } from "../../readers/reader";
import { type Syntax, syntaxOf } from "../../readers/repair/syntax";
import { lineStartAt } from "../../readers/spelling/lines";
import type { Range } from "../../values/value";
import { type Cursor, placeAt } from "../cursor/place";
import { type Caret, caretAt, isWhole, withStandIn } from "./caret";
import { dispatcherCompletions } from "./dispatchers";
import { defaultModel } from "./drafts";
import { excerptOf } from "./excerpt";
import { readHalfTyped, subjectsInTheMaking } from "./half-typed";
import { suggestionsAt } from "./offers";
import { type Completion, completionOf, completionsOf } from "./spelling";
import { startersOf } from "./starters";
import type { Suggestion } from "./suggestion";

export interface Completions {
  /** What every item replaces. It lies on one line and holds the cursor. */
  range: Range;
  /** The best comes first. */
  items: Completion[];
}

export const TRIGGER_CHARACTERS = ['"', "'", ":"];

const CLAUDE = "claude";
const STARTER_LABEL = /^\s*(claude-[a-z-]*)$/;
const MODEL_KEY = /model[^\n,{]*$/i;

/** `analysis` is that of the file as it stands. It is asked for only when the text at the cursor is whole. */
export function complete(
  file: TextFile,
  offset: number,
  project: Project,
  analysis: () => Analysis,
): Completions | undefined {
  const reader = readerFor(file);
  const syntax = reader && file.text.length <= reader.maxLength && syntaxOf(reader.languageIds);
  if (!syntax) return undefined;
  const excerpt = excerptOf(file.text, offset, reader, syntax);
  const near = { ...file, text: excerpt?.text ?? file.text };
  const cursor = excerpt?.offset ?? offset;
  const caret = starterCaretAt(near.text, cursor, syntax) ?? caretAt(near.text, cursor, syntax);
  if (!caret) return undefined;
  const inRequest =
    caret.expects === "statement"
      ? starterCompletions(near, reader, caret, project)
      : requestCompletions(
          placeOf(caret, reader, near, project, excerpt ? () => analyse(near, project) : analysis),
          caret,
        );
  const offered = inRequest.length > 0 ? inRequest : dispatcherCompletions(near, caret, syntax, project);
  if (offered.length === 0) return undefined;
  const shifted = <Moved extends Range>(range: Moved): Moved => ({
    ...range,
    start: range.start + offset - cursor,
    end: range.end + offset - cursor,
  });
  const items = excerpt ? offered.map((item) => ({ ...item, spacing: item.spacing?.map(shifted) })) : offered;
  return { range: shifted({ start: caret.start, end: caret.end }), items };
}

/** The hyphens in a starter's label do not end the word that is being typed. */
function starterCaretAt(text: string, offset: number, syntax: Syntax): Caret | undefined {
  const typed = STARTER_LABEL.exec(text.slice(lineStartAt(text, offset), offset))?.[1];
  const caret = typed ? caretAt(text, offset - typed.length + 1, syntax) : undefined;
  return typed && caret?.expects === "statement" ? { ...caret, end: offset, typed } : undefined;
}

function placeOf(
  caret: Caret,
  reader: Reader,
  file: TextFile,
  project: Project,
  analysis: () => Analysis,
): Cursor | undefined {
  // A half-typed id must not make the request look like another maker's.
  const isModel = MODEL_KEY.test(file.text.slice(Math.max(0, caret.start - 40), caret.start));
  const model = isModel && CLAUDE.startsWith(caret.typed.slice(0, CLAUDE.length)) ? defaultModel(modelTable()) : "";
  const standIn =
    isWhole(caret) && !model && reader.mayHoldCandidates(file.text, file.uri)
      ? undefined
      : withStandIn(file.text, caret, model);
  const read = standIn ? readHalfTyped(reader, { ...file, text: standIn.text }, project) : analysis();
  if (!read) return undefined;
  const offset = standIn?.offset ?? caret.start + 1;
  const place = placeAt(read, offset);
  if (place?.request.body) return place;
  return placeAt({ ...read, subjects: subjectsInTheMaking(read, offset) }, offset) ?? place;
}

function requestCompletions(place: Cursor | undefined, caret: Caret): Completion[] {
  if (!place || place.onKey !== (caret.expects === "key")) return [];
  const suggestions = suggestionsAt(place).filter((suggestion) => fitsCaret(suggestion, caret));
  return completionsOf(suggestions, caret, place.span.source);
}

/** Inside quotes only a string can be meant, and ahead of a colon only a key. */
function fitsCaret(suggestion: Suggestion, { quote, hasValue }: Caret): boolean {
  if (suggestion.is === "values") return !quote || typeof suggestion.values[0] === "string";
  return suggestion.is === "key" || !(quote || hasValue);
}

/** Outside a request, only someone who starts to type "claude" or has a blank file is offered anything. */
function starterCompletions(file: TextFile, reader: Reader, { typed }: Caret, { settings }: Project): Completion[] {
  const hasClient = /anthropic/i.test(file.text);
  const isAsked = typed.startsWith(CLAUDE) || file.text.trim() === typed || (hasClient && typed !== "");
  if (!isAsked || !`${CLAUDE}-`.startsWith(typed.slice(0, CLAUDE.length + 1))) return [];
  const languageId = file.languageId ?? (/\.[cm]?jsx?$/.test(file.uri) ? "javascript" : reader.languageIds[0]);
  const { preamble = "", request, agentLoop } = startersOf(languageId ?? "", modelTable(settings.models)) ?? {};
  return Object.entries({ request, "agent-loop": agentLoop }).flatMap(([name, code]) =>
    code
      ? completionOf(
          { label: `${CLAUDE}-${name}`, kind: CompletionItemKind.Snippet },
          (hasClient ? "" : preamble) + code,
        )
      : [],
  );
}
