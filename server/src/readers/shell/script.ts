import type * as Unbash from "unbash";
import type { Command, CommandNode, ParseError, SyntaxNode, Word } from "unbash";
import { lazy } from "../../common/lazy";
import { firstIndexWhere } from "../../common/search";
import { LimitError, tooDeep } from "../../values/limits";
import type { Range } from "../../values/value";

export const shell = lazy(() => require("unbash") as typeof Unbash);

/** What one walk over a script finds. */
export interface Script {
  text: string;
  /** Every simple command, however deep, in order. */
  commands: Command[];
  /** The command whose output is piped into each. */
  feeders: Map<Command, CommandNode>;
  /** What sets each variable: a word, a `read` command, or something else. */
  setters: Map<string, (Word | Command | undefined)[]>;
  /** The quoted stretches, in which a `#` starts no comment. */
  literals: Range[];
  errors: ParseError[];
}

const SETS_ITS_ARGUMENTS = new Set(["read", "unset", "mapfile", "readarray", "getopts", "printf"]);
/** The parser reads a substitution once for each one around it. A short script may be read far more often. */
const MAX_REREADS = 4;
const SPARE_CHARACTERS = 2_000_000;
const LITERALS = new Set(["Literal", "SingleQuoted", "AnsiCQuoted"]);

export function scriptOf(text: string): Script {
  const { parse, forEachChild } = shell();
  const script: Script = { text, commands: [], feeders: new Map(), setters: new Map(), literals: [], errors: [] };
  const pending: SyntaxNode[] = [parse(withUnixLines(text))];
  let parsed = 0;
  for (let node = pending.pop(); node; node = pending.pop()) {
    // The offsets inside escaped backticks belong to another text.
    if (node.type === "Script" && node.source !== undefined) continue;
    if (node.type === "Script") parsed += node.end - node.pos;
    if (parsed > SPARE_CHARACTERS + MAX_REREADS * text.length)
      throw new LimitError("Its commands are nested too deeply.");
    note(node, script);
    forEachChild(node, (child) => pending.push(child));
  }
  if (script.errors.some(({ message }) => /nesting/.test(message))) throw tooDeep();
  script.commands.sort((first, second) => first.pos - second.pos);
  return script;
}

/** From the start of a command, or of the line that it continues, to the end of its last here-document. */
export function extentOf(command: Command, { text }: Script): Range {
  const ends = command.redirects.map((each) => (each.type === "HereDoc" ? (each.closing ?? each.body).end : each.end));
  const continued = /\\\r?\n[ \t]*$/.exec(text.slice(Math.max(0, command.pos - 200), command.pos))?.[0] ?? "";
  return { start: command.pos - continued.length, end: Math.max(command.end, ...ends) };
}

/** The parser drops comments, but shows where none can start. */
export function commentsOf({ text, literals }: Script): Range[] {
  const sorted = literals.toSorted((first, second) => first.start - second.start);
  const comments: Range[] = [];
  const pattern = /(?<![^\s;&|(])#.*/g;
  for (let found = pattern.exec(text); found; found = pattern.exec(text)) {
    const start = found.index;
    const literal = sorted[firstIndexWhere(sorted, ({ end }) => end > start)];
    if (literal && literal.start <= start) pattern.lastIndex = literal.end;
    else comments.push({ start, end: pattern.lastIndex });
  }
  return comments;
}

/** To the parser a carriage return is a letter, but a checkout on Windows adds them. The length stays the same. */
function withUnixLines(text: string): string {
  return text
    .replaceAll("\\\r\n", " \\\n")
    .replaceAll("\r\n", "\n\n")
    .replace(/^\uFEFF/, " ");
}

function note(node: SyntaxNode, script: Script): void {
  const sets = (name: string, setter?: Word | Command): void => {
    script.setters.set(name, [...(script.setters.get(name) ?? []).slice(0, 1), setter]);
  };
  if (node.type === "Script") script.errors = script.errors.concat(node.errors ?? []);
  else if (node.type === "For" || node.type === "Select") sets(node.name.value);
  else if (node.type === "Assignment")
    sets(node.name, node.value.type === "Word" && !node.append && !node.index ? node.value : undefined);
  else if (node.type === "Pipeline")
    for (const [index, command] of node.commands.entries()) {
      const feeder = node.commands[index - 1];
      if (feeder && command.type === "Command") script.feeders.set(command, feeder);
    }
  else if (node.type === "Command") {
    script.commands.push(node);
    if (SETS_ITS_ARGUMENTS.has(node.name?.text ?? "")) for (const { text } of node.args) sets(text, node);
  } else if (LITERALS.has(node.type) || (node.type === "HereDocBody" && !node.parts))
    script.literals.push({ start: node.pos, end: node.end });
}
