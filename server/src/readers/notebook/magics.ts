import { syntaxOf } from "../repair/syntax";
import { indexOrEnd, Tokens } from "../repair/tokens";

/** The cell magics under which the rest of the cell is Python that runs in the notebook's own namespace. */
const OTHER_CELL = /^\s*%%(?!(time|capture|prun)\b)/;
const MAY_HAVE_MAGIC = /(^|=)[ \t]*[%!?]|\?[ \t]*$|^[ \t]*(pip|conda|cd|ls|cat) /m;
/** A magic, a shell command or a request for help, with the lines that continue it. */
const MAGIC = /(?:[%!?]|(?:pip|conda|cd|ls|cat) +[\w.~/-]|[\w.]+\?)(?:\\\r?\n|.)*/y;
const TIMED = /^%(?:time|prun) +(?!-)/;
const BINDS_ANY_NAME = /^%(?:run|load|reset|store +-r *$)/;
const RESTORES = /^%store +-r +([\w ]+)$/;

/** A cell as plain Python of the same length. A magic becomes a statement that does to names what it may do. */
export function withoutMagics(cell: string): string {
  if (OTHER_CELL.test(cell)) return " ".repeat(cell.length);
  const syntax = MAY_HAVE_MAGIC.test(cell) && syntaxOf(["python"]);
  if (!syntax) return cell;
  const tokens = new Tokens(cell, syntax);
  let code = "";
  for (let depth = 0; tokens.next() !== "end"; ) {
    const magic = depth === 0 ? magicAt(tokens) : undefined;
    if (magic) {
      code += cell.slice(code.length, tokens.start) + standIn(magic).padEnd(magic.length);
      tokens.cut("other", code.length);
    } else if (tokens.kind === "opener") depth++;
    else if (tokens.kind === "closer" && depth > 0) depth--;
  }
  return code + cell.slice(code.length);
}

function magicAt({ text, start, startsLine, previousEnd }: Tokens): string | undefined {
  const previous = text.charAt(previousEnd - 1);
  const isPlace = startsLine ? previous !== "\\" : previous === "=" && "%!".includes(text.charAt(start));
  if (!isPlace) return undefined;
  MAGIC.lastIndex = start;
  return TIMED.exec(text.slice(start, indexOrEnd(text, "\n", start)))?.[0] ?? MAGIC.exec(text)?.[0];
}

function standIn(magic: string): string {
  if (TIMED.test(magic)) return "_ =";
  const restored = RESTORES.exec(magic)?.[1]?.trim();
  if (restored) return `del ${restored.split(/ +/)}`;
  return BINDS_ANY_NAME.test(magic) && magic.length >= "exec()".length ? "exec()" : "_";
}
