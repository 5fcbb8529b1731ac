import type { Range } from "../../values/value";
import { nameOf, type SyntaxNode } from "../children";
import { bindingOf, type LexicalScope, type Module, type Place } from "../slice/places";
import type { Slice } from "../slice/slice";
import type { Block, ConstantNode, FunctionNode, Program, Statement } from "../syntax";
import type { Cuts } from "./excerpt";
import { isInert, keepsNames, type Replacement } from "./inert";
import { isOffsetField, type Offsets } from "./offsets";

/** Several words, which no integration takes apart. */
const PROSE = /^\s*(\S+\s+){3}\S/;

/** The part of a sliced program that lies around its changes, or all of it. */
export interface Excerpt {
  program: Program;
  cuts: Cuts;
  /** Where its statements and functions stand in the sliced program. */
  places: Map<SyntaxNode, Place>;
}

/** A constant that has a new value. Its range is that in the sliced program. */
export interface Rewording extends Range {
  before: ConstantNode["value"];
  after: ConstantNode["value"];
  /** The object that has it under a key, or the template of prose that it is a part of. */
  holder: { start: number; key?: string } | undefined;
}

/** Compares an excerpt of a sliced program with the same of its next version. */
export class Comparison {
  readonly differences: (Replacement | Rewording)[] = [];
  /** The changes may reach what is left out, so only the whole program can tell. */
  isTooNarrow = false;
  private isInDocumentation = false;
  private isInSlice = false;
  private readonly holders = new Map<SyntaxNode, Rewording["holder"]>();

  constructor(
    private readonly module: Module,
    private readonly slice: Slice,
    private readonly old: Excerpt,
    private readonly offsets: Offsets,
    /** The code that is untouched is lowered as before. */
    private readonly isLocal: boolean,
  ) {}

  /** Whether they differ only in offsets, in constants, and in statements that the slice has no use for. */
  isSameAs(next: Program): boolean {
    const old = this.old.program;
    const scope = this.module.globalScope;
    return (
      this.same([old.imports, old.reexports], [next.imports, next.reexports], scope) &&
      this.same(old.body, next.body, scope) &&
      this.same([old.exportedValue, this.exportsOf(old)], [next.exportedValue, this.exportsOf(next)], scope)
    );
  }

  /** Those that may be evaluated. Where the name of one stands makes no difference. */
  private exportsOf({ exports }: Program): unknown[] {
    return [...exports].flatMap(([name, node]): unknown[] => {
      if (node.kind !== "name") return [name, node];
      return bindingOf(this.module.root.scope, node.name)?.writes ? [name, node.name] : [];
    });
  }

  private same(old: unknown, next: unknown, scope: LexicalScope): boolean {
    if (typeof old !== "object" || typeof next !== "object" || !old || !next) return old === next;
    if (Array.isArray(old))
      return (
        Array.isArray(next) && old.length === next.length && old.every((each, at) => this.same(each, next[at], scope))
      );
    if (old instanceof Map) return next instanceof Map && this.same([...old], [...next], scope);
    const [node, other] = [old as SyntaxNode, next as SyntaxNode];
    if (isStatement(node) && isStatement(other)) return this.sameBlock(asBlock(node), asBlock(other), scope);
    if (node.kind !== other.kind) return false;
    switch (node.kind) {
      case "object":
      case "list":
      case "class":
      case "function": {
        const { start, end } = other as Range;
        if (this.isLocal && !this.offsets.isTouched(this.old.cuts.rangeInWhole(node), "old"))
          return this.samePlace("start", node.start, start) && this.samePlace("end", node.end, end);
        if (node.kind === "object")
          for (const entry of node.entries)
            if (entry.kind === "entry") this.hold(entry.value, node, nameOf(entry.key) ?? "");
        return this.sameFields(node, other, this.old.places.get(node)?.scope ?? scope);
      }
      case "template":
        if (PROSE.test(node.parts.map((part) => (part.kind === "constant" ? part.value : "_")).join("")))
          // The parts of a format string all have its range.
          for (const part of node.parts) if (part.end - part.start < node.end - node.start) this.hold(part, node);
        return this.sameFields(node, other, scope);
      case "constant":
        return this.sameConstant(node, other as ConstantNode, scope);
      default:
        return this.sameFields(node, other, scope);
    }
  }

  private sameFields(old: object, next: object, scope: LexicalScope): boolean {
    const [fields, others] = [old, next] as [Record<string, unknown>, Record<string, unknown>];
    for (const key in others) if (fields[key] === undefined && others[key] !== undefined) return false;
    for (const key in fields) {
      const [value, other] = [fields[key], others[key]];
      if (typeof value === "number" && isOffsetField(key)) {
        if (!this.samePlace(key, value, other as number)) return false;
      } else if (value === other) continue;
      else if (key === "declaration" ? !this.sameDeclaration(old, next, scope) : !this.same(value, other, scope))
        return false;
    }
    return true;
  }

  /** As much is left out before the one as before the other. */
  private samePlace(field: string, old: number, next: number): boolean {
    const whole = this.old.cuts.inWhole(old);
    return this.offsets.match(field, whole, next + whole - old);
  }

  private sameDeclaration(old: Partial<FunctionNode>, next: Partial<FunctionNode>, scope: LexicalScope): boolean {
    const { start } = this.old.cuts.rangeInWhole(old as Range);
    if (![...this.module.reflected].some((node) => (node as Range).start === start)) return true;
    const { isInDocumentation } = this;
    // Documentation is taken apart.
    this.isInDocumentation = true;
    const isSame = this.same(old.declaration?.(), next.declaration?.(), scope);
    this.isInDocumentation = isInDocumentation;
    return isSame;
  }

  private hold(node: SyntaxNode, { start }: Range, key?: string): void {
    if (node.kind === "constant") this.holders.set(node, { start: this.old.cuts.inWhole(start), key });
  }

  private sameConstant(old: ConstantNode, next: ConstantNode, scope: LexicalScope): boolean {
    if (old.value !== next.value) {
      const holder = this.holders.get(old);
      const rewording = { ...this.old.cuts.rangeInWhole(old), before: old.value, after: next.value, holder };
      // Outside the slice, a field is judged with its statement.
      const isHeld = holder && (holder.key === undefined || this.isInSlice);
      if (this.isInDocumentation || !(isHeld || isProse(rewording))) return false;
      this.differences.push(rewording);
    }
    return this.sameFields(old, { ...next, value: old.value }, scope);
  }

  /** The statements between those that match at both ends have come or gone. */
  private sameBlock({ locals, body }: Block, next: Block, outer: LexicalScope): boolean {
    const places = body.map((node) => this.old.places.get(node));
    const sibling = places.find((place) => place !== undefined);
    const scope = sibling?.scope ?? outer;
    if (!keepsNames(outer, scope, locals, next.locals)) return false;
    const shorter = Math.min(body.length, next.body.length);
    const isPaired = body.length === next.body.length;
    let [head, tail] = [0, 0];
    while (head < shorter && this.sameStatement(body[head], next.body[head], scope, isPaired)) head++;
    // In blocks of one length, the pair at the head has just failed.
    const most = shorter - head - (isPaired ? 1 : 0);
    while (tail < most && this.sameStatement(body.at(-1 - tail), next.body.at(-1 - tail), scope)) tail++;
    const [old, added] = [body, next.body].map((all) => all.slice(head, all.length - tail).filter(doesSomething));
    if (!old?.length && !added?.length) return true;
    const gone = (old ?? []).flatMap((node) => this.old.places.get(node) ?? []);
    if (!sibling || gone.length !== old?.length) return false;
    const come = (added ?? []).map((node): Place => ({ ...sibling, node }));
    if (![...gone, ...come].every((place) => isInert(this.slice, place))) return false;
    this.differences.push({ gone, come, unit: scope.unit });
    this.isTooNarrow ||= old.some((node) => this.mayReachCut(node));
    return true;
  }

  /** Where the two stand for each other, a body of one statement may have become a block, or the other way round. */
  private sameStatement(
    old: Statement | undefined,
    next: Statement | undefined,
    scope: LexicalScope,
    isPaired = false,
  ): boolean {
    const hasBlock = old?.kind === "block" || next?.kind === "block";
    if (!old || !next || (old.kind !== next.kind && !(isPaired && hasBlock))) return false;
    const { length } = this.differences;
    const { isInSlice } = this;
    const place = this.old.places.get(old);
    if (place) this.isInSlice = this.slice.has(place.node);
    const isSame = hasBlock ? this.same(old, next, scope) : this.sameFields(old, next, scope);
    this.isInSlice = isInSlice;
    if (!isSame) this.differences.length = length;
    return isSame;
  }

  /** A statement that has gone without being edited may have taken its followers along. */
  private mayReachCut(node: Statement): boolean {
    const { cuts, program } = this.old;
    const written = cuts.ranges.length > 0 && program.runs?.flat().find((each) => each.node === node);
    if (!written) return false;
    const whole = cuts.rangeInWhole(written);
    return !this.offsets.isTouched(whole, "old") || cuts.separate(whole.start, whole.end);
  }
}

/** Only expressions have a range. */
function isStatement(node: SyntaxNode): node is Statement {
  return node.kind !== undefined && !("start" in node);
}

function asBlock(node: Statement): Block {
  return node.kind === "block" ? node : { kind: "block", locals: [], body: [node] };
}

function doesSomething(node: Statement): boolean {
  return node.kind !== "block" || node.body.length > 0;
}

export function isProse({ before, after }: Rewording): boolean {
  return [before, after].every((value) => typeof value === "string" && PROSE.test(value));
}
