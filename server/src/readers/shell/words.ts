import type { Command, HereDoc, Word, WordPart } from "unbash";
import { HOLE } from "../holes";
import { Excerpt, type Piece } from "./excerpt";
import { ESCAPES, type Quoting, unescaped } from "./quoting";
import type { Script } from "./script";

const WRAPPERS = new Set(["command", "env", "exec", "nohup", "sudo", "time", "timeout"]);
const MAX_HOPS = 8;

/** The name and the arguments of a command, when it runs this program. */
export function invocationOf(program: string, command: Command, script: Script): Excerpt[] | undefined {
  if (!command.name) return undefined;
  const words = [command.name, ...command.args.filter((word) => word.type === "Word")];
  const isProgram = ({ text }: Word): boolean => text === program || text.endsWith(`/${program}`);
  const index = (WRAPPERS.has(command.name.text) ? words : [command.name]).findIndex(isProgram);
  return index < 0 ? undefined : words.slice(index).map((word) => excerptOf(word, script));
}

/** Looks behind a word that is nothing but `$(cat <<EOF ...)` or a variable that is set once. */
export function resolved(excerpt: Excerpt, script: Script, hops = 0): Excerpt {
  const { expansion } = excerpt;
  const found = expansion && hops < MAX_HOPS ? expanded(expansion, script, hops + 1) : undefined;
  return found ? resolved(found, script, hops + 1) : excerpt;
}

/** Whether the command is given a standard input of its own. */
export function hasInput(command: Command, script: Script): boolean {
  return script.feeders.has(command) || command.redirects.some(({ operator }) => operator.startsWith("<"));
}

/** A command's standard input, where the script spells it out. */
export function inputOf(command: Command, script: Script, hops = 0): Excerpt | undefined {
  const redirect = command.redirects.findLast(({ operator, descriptor }) => operator.startsWith("<") && !descriptor);
  const feeder = script.feeders.get(command);
  if (redirect?.type === "HereDoc") return hereDocumentOf(redirect, script);
  if (redirect)
    return redirect.type === "HereString" && redirect.target ? excerptOf(redirect.target, script) : undefined;
  return feeder?.type === "Command" && hops < MAX_HOPS ? outputOf(feeder, script, hops + 1) : undefined;
}

function expanded(part: WordPart, script: Script, hops: number): Excerpt | undefined {
  if (part.type === "CommandExpansion") {
    const [only, other] = part.script?.source === undefined ? (part.script?.commands ?? []) : [];
    return only?.command.type === "Command" && !other ? outputOf(only.command, script, hops) : undefined;
  }
  const name = /^\$\{?(\w+)\}?$/.exec(part.text)?.[1];
  const [setter, ...others] = script.setters.get(name ?? "") ?? [];
  if (!setter || others.length > 0) return undefined;
  if (setter.type === "Word") return excerptOf(setter, script);
  const readsAll = /^read (?:-r -d|-rd) ?(?:''|"") \w+$/.test(
    [setter.name, ...setter.args].map((word) => word?.text).join(" "),
  );
  return readsAll ? inputOf(setter, script, hops) : undefined;
}

function outputOf(command: Command, script: Script, hops: number): Excerpt | undefined {
  const words = [command.name, ...command.args];
  const spelt = (count: number): string =>
    words
      .slice(0, count)
      .map((word) => word?.text)
      .join(" ");
  if (/^cat(?: -)?$/.test(spelt(3))) return inputOf(command, script, hops);
  const last = words.at(-1);
  const printsLast = /^(?:echo(?: -n)?|printf ["']?%s(?:\\n)?["']?)$/.test(spelt(-1));
  return printsLast && last?.type === "Word" ? excerptOf(last, script) : undefined;
}

function excerptOf(word: Word, { text }: Script): Excerpt {
  const pieces = word.parts?.flatMap((part) => piecesOf(part, "bare", text));
  return new Excerpt(pieces ?? literalPieces(word.pos, word.end, "bare", text), word.pos);
}

function hereDocumentOf({ body, delimiter, operator }: HereDoc, { text }: Script): Excerpt {
  const quoting = delimiter?.quoted ? "verbatim" : "heredoc";
  const pieces = body.parts?.flatMap((part) => piecesOf(part, quoting, text));
  const excerpt = new Excerpt(pieces ?? literalPieces(body.pos, body.end, quoting, text), body.pos);
  return operator === "<<-" ? excerpt.without(/^\t+/gm) : excerpt;
}

function piecesOf(part: WordPart, quoting: Quoting, text: string): Piece[] {
  const { pos: start, end } = part;
  const inside = text[end - 1] === "'" ? end - 1 : end;
  switch (part.type) {
    case "Literal":
    case "Glob":
      return literalPieces(start, end, quoting, text);
    case "SingleQuoted":
      return literalPieces(start + 1, inside, "single", text);
    case "AnsiCQuoted":
      return literalPieces(start + 2, inside, "ansi", text);
    case "DoubleQuoted":
    case "LocaleString":
      return part.parts.flatMap((inner) => piecesOf(inner, "double", text));
    default:
      return [{ start, end, text: HOLE.repeat(3), quoting, expansion: part }];
  }
}

function literalPieces(start: number, end: number, quoting: Quoting, text: string): Piece[] {
  const pieces: Piece[] = [];
  const pattern = ESCAPES[quoting];
  let from = start;
  for (const { 0: sequence, index } of pattern ? text.slice(start, end).matchAll(pattern) : []) {
    const at = start + index;
    pieces.push({ start: from, end: at, text: text.slice(from, at), quoting });
    from = at + sequence.length;
    pieces.push({ start: at, end: from, text: unescaped(sequence, quoting), quoting });
  }
  pieces.push({ start: from, end, text: text.slice(from, end), quoting });
  return pieces;
}
