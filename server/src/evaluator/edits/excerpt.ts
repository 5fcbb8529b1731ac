import { firstIndexWhere } from "../../common/search";
import { covers } from "../../values/access";
import { applyTextEdits } from "../../values/text-edits";
import type { Range } from "../../values/value";
import type { SyntaxNode } from "../children";
import { moduleOf, type Place } from "../slice/places";
import type { Program, Sibling } from "../syntax";

/** Holds no statement: only space, line comments and the ends of blocks. */
const BLANK = /(?:[\s)\]};,]|(?:#|\/\/).*)*/y;

/** Whole lines that are left out of a text, in order. What remains is an excerpt, and a program of its own. */
export class Cuts {
  constructor(readonly ranges: Range[]) {}

  /** Leaves out every statement that neither holds a marked line nor stands next to one. */
  static around(marks: Range[], { runs = [], premises = [], source }: Program): Cuts {
    const kept = premises.filter(({ isLocal }) => !isLocal);
    const ranges: Range[] = [];
    for (const run of runs) {
      const [first] = run;
      if (!first || ranges.some((range) => covers(range, first))) continue;
      const indexes = [
        ...marks.flatMap((mark) => indexesNear(mark, run, source.text)),
        ...kept.map(({ start }) => run.findIndex((each) => each.start <= start && start < each.end)),
      ];
      // A body may not be empty.
      if (!indexes.some((index) => run[index])) indexes.push(shortestIn(run));
      let from = 0;
      for (const to of [...indexes.sort((one, other) => one - other), run.length]) {
        const [head, tail] = [run[from], run[to - 1]];
        const lines = from < to && head && tail && linesOf(head.start, endOf(tail, source.text), source);
        if (lines) ranges.push(lines);
        from = Math.max(from, to + 1);
      }
    }
    return new Cuts(ranges.sort((one, other) => one.start - other.start));
  }

  excerptOf(text: string): string {
    return applyTextEdits(
      text,
      this.ranges.map(({ start, end }) => ({ start, end, text: "" })),
    );
  }

  /** Where an offset of the excerpt lies in the whole text. */
  inWhole(offset: number): number {
    let result = offset;
    for (const { start, end } of this.ranges) if (start <= result) result += end - start;
    return result;
  }

  rangeInWhole({ start, end }: Range): Range {
    const from = this.inWhole(start);
    return { start: from, end: end > start ? this.inWhole(end - 1) + 1 : from };
  }

  /** Whether something is left out between two offsets of the whole text. */
  separate(one: number, other: number): boolean {
    return this.ranges.some(({ start }) => start < one !== start < other);
  }
}

/** The places in a whole program of the statements and the functions of its excerpt. */
export function counterpartsIn(whole: Program, excerpt: Program, cuts: Cuts): Map<SyntaxNode, Place> {
  const [ownModule, module] = [moduleOf(excerpt), moduleOf(whole)];
  const written = new Map(excerpt.runs?.flat().map(({ start, node }) => [cuts.inWhole(start), node]));
  const units = new Map([...ownModule.units.keys()].map((node) => [cuts.inWhole((node as Range).start), node]));
  const pairs = new Map<SyntaxNode | undefined, SyntaxNode | undefined>();
  for (const run of whole.runs ?? []) for (const { start, node } of run) pairs.set(node, written.get(start));
  const places = new Map<SyntaxNode, Place>();
  for (const place of module.places) {
    const { node } = place;
    const own = node.kind === "function" ? units.get(node.start) : pairs.get(node);
    // All statements that do nothing share one node.
    if (own && !(node.kind === "block" && node.body.length === 0)) places.set(own, place);
  }
  return places;
}

/** A half-typed line may join the statement before or after it, unless it lies well inside one. */
function indexesNear(mark: Range, run: Sibling[], text: string): number[] {
  const first = firstIndexWhere(run, (statement) => endOf(statement, text) >= mark.start);
  const after = firstIndexWhere(run, ({ start }) => start > mark.end);
  const [holder, last] = [run[first], run[after - 1]];
  if (last ? !holder && !isBlank(text, endOf(last, text), mark.start) : !isBlank(text, mark.end, holder?.start))
    return [];
  if (holder && holder.start < mark.start && mark.end < endOf(holder, text)) return [first];
  return Array.from({ length: after - first + 2 }, (_, index) => first - 1 + index);
}

function isBlank(text: string, from: number, to = from): boolean {
  BLANK.lastIndex = from;
  return BLANK.test(text) && BLANK.lastIndex >= to;
}

function shortestIn(run: Range[]): number {
  const lengths = run.map(({ start, end }) => end - start);
  return lengths.indexOf(lengths.reduce((least, length) => Math.min(least, length)));
}

/** A parser may count the lines behind a statement as part of it. */
function endOf({ start, end }: Range, text: string): number {
  let at = end;
  while (at > start && text.charCodeAt(at - 1) <= 32) at--;
  return at;
}

/** Undefined where other code shares the first or the last line. */
function linesOf(from: number, to: number, { text, lineComment = "" }: Program["source"]): Range | undefined {
  const start = text.lastIndexOf("\n", from - 1) + 1;
  const end = text.indexOf("\n", to) + 1 || text.length;
  const rest = text.slice(to, end).replace(/^,/, "").trim();
  return text.slice(start, from).trim() === "" && (rest === "" || rest.startsWith(lineComment))
    ? { start, end }
    : undefined;
}
