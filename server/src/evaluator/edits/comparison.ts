import type { Range } from "../../values/value";
import type { SyntaxNode } from "../children";
import { type Question, rootsAmong, rootsIn, signsIn, signsOf } from "../integration";
import { bindingOf, type LexicalScope, type Module, moduleOf, type Place, type Unit } from "../slice/places";
import type { Slice } from "../slice/slice";
import { isSameSummary } from "../slice/summaries";
import type { Block, ClassNode, ConstantNode, FunctionNode, Program, Statement } from "../syntax";
import { hidesNothing, isInert } from "./inert";
import { type Change, isOffsetField, type Offsets } from "./offsets";

/** Several words, which no integration takes apart. */
const PROSE = /^\s*(\S+\s+){3}\S/;

/** Compares a sliced program with its next version. */
export class Comparison {
  /** The prose in the slice that has a new text. */
  readonly reworded = new Map<ConstantNode, string>();
  private readonly old: Module;
  private readonly next: Module;
  private readonly slice: Slice;
  private readonly oldText: string;
  /** No import and no type has changed, so the code that is untouched is lowered as before. */
  private readonly isLocal: boolean;
  private isInDocumentation = false;

  constructor(
    { program, text, slice }: { program: Program; text: string; slice: Slice },
    next: Program,
    private readonly offsets: Offsets,
  ) {
    this.old = moduleOf(program);
    this.next = moduleOf(next);
    this.slice = slice;
    this.oldText = text;
    const values = program.body.body.flatMap(writtenValueOf);
    const isInValue = ({ old }: Change): boolean =>
      values.some(
        ({ start, end }) =>
          !text.slice(old.start, start).includes("\n") &&
          !text.slice(end, old.end).includes("\n") &&
          end >= old.start &&
          start <= old.end,
      );
    this.isLocal = offsets.changes.every(isInValue) && program.body.locals.join() === next.body.locals.join();
  }

  /** Whether the same slice of the same roots would be run, but for offsets and prose. */
  isSliceUnchanged(question: Question): boolean {
    const [old, next] = [this.old.program, this.next.program];
    const scope = this.old.globalScope;
    return (
      this.same(old.body, next.body, scope) &&
      this.same([old.imports, old.reexports], [next.imports, next.reexports], scope) &&
      this.same([old.exportedValue, this.exportsOf(old)], [next.exportedValue, this.exportsOf(next)], scope) &&
      this.sameRoots(question)
    );
  }

  private sameRoots(question: Question): boolean {
    const isTouched = ({ node }: Place, version: keyof Change): boolean =>
      "start" in node && this.offsets.isTouched(node, version);
    // An edit may also make a sign count in the whole file.
    const changesSigns = ({ old, now }: Change): boolean =>
      [question.words, ...signsOf(this.old.program, question).flatMap(({ text }) => text)].some(
        (text) =>
          text.test(this.oldText.slice(old.start, old.end)) !==
          text.test(this.next.program.source.text.slice(now.start, now.end)),
      );
    const [old, next] =
      this.isLocal && !this.offsets.changes.some(changesSigns)
        ? [
            rootsIn(this.old, question).filter(({ place }) => isTouched(place, "old")),
            rootsAmong(
              this.next.places.filter((place) => isTouched(place, "now")),
              signsIn(this.old, question),
            ).filter(({ place }) => isTouched(place, "now")),
          ]
        : [rootsIn(this.old, question), rootsIn(this.next, question)];
    return (
      old.length === next.length &&
      old.every(
        ({ sign, place }, at) => next[at]?.sign === sign && this.same(place.node, next[at].place.node, place.scope),
      )
    );
  }

  /** Those that may be evaluated. Where the name of one stands makes no difference. */
  private exportsOf({ exports }: Program): unknown[] {
    return [...exports].flatMap(([name, node]): unknown[] => {
      if (node.kind !== "name") return [name, node];
      return bindingOf(this.old.root.scope, node.name)?.writes ? [name, node.name] : [];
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
    if (node.kind !== other.kind) return false;
    switch (node.kind) {
      case "block":
        return this.sameBlock(node, other as Block, scope);
      case "object":
      case "list":
        return this.isLocal && !this.offsets.isTouched(node, "old")
          ? this.samePlace(node, other as Range)
          : this.sameFields(node, other, scope);
      case "function":
      case "class":
        return this.sameUnit(node, other as typeof node, scope);
      case "constant":
        return this.sameConstant(node, other as ConstantNode, scope);
      case "each":
        return this.sameFields(node, other, this.old.scopes.get(node.locals) ?? scope);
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
        if (!this.offsets.match(key, value, other as number)) return false;
      } else if (value === other) continue;
      else if (key === "declaration" ? !this.sameDeclaration(old, next, scope) : !this.same(value, other, scope))
        return false;
    }
    return true;
  }

  private sameDeclaration(old: Partial<FunctionNode>, next: Partial<FunctionNode>, scope: LexicalScope): boolean {
    if (!this.old.reflected.has(old)) return true;
    const { isInDocumentation } = this;
    // Documentation is taken apart.
    this.isInDocumentation = true;
    const isSame = this.same(old.declaration?.(), next.declaration?.(), scope);
    this.isInDocumentation = isInDocumentation;
    return isSame;
  }

  private sameConstant(old: ConstantNode, next: ConstantNode, scope: LexicalScope): boolean {
    if (old.value === next.value) this.reworded.delete(old);
    else if (!this.isInDocumentation && isProse(old.value) && isProse(next.value)) this.reworded.set(old, next.value);
    else return false;
    return this.sameFields(old, { ...next, value: old.value }, scope);
  }

  private sameUnit(old: FunctionNode | ClassNode, next: FunctionNode | ClassNode, scope: LexicalScope): boolean {
    const [unit, other] = [this.old.units.get(old), this.next.units.get(next)];
    if (this.offsets.isTouched(old, "old"))
      return this.sameFields(old, next, unit?.scope ?? scope) && (!unit || !other || isSameSummary(unit, other));
    if (!this.isLocal && this.slice.has(old)) return this.sameFields(old, next, unit?.scope ?? scope);
    return this.samePlace(old, next);
  }

  private samePlace(old: Range, next: Range): boolean {
    return this.offsets.match("start", old.start, next.start) && this.offsets.match("end", old.end, next.end);
  }

  /** The statements between those that match at both ends have come or gone. */
  private sameBlock({ locals, body }: Block, next: Block, outer: LexicalScope): boolean {
    const scope = this.old.scopes.get(locals) ?? outer;
    const around = scope.locals === locals ? (scope.outer ?? this.old.globalScope) : scope;
    if (!hidesNothing(around, locals, next.locals)) return false;
    const shorter = Math.min(body.length, next.body.length);
    let [head, tail] = [0, 0];
    while (head < shorter && this.same(body[head], next.body[head], scope)) head++;
    // In blocks of one length, the pair at the head has just failed.
    const most = shorter - head - (body.length === next.body.length ? 1 : 0);
    while (tail < most && this.same(body.at(-1 - tail), next.body.at(-1 - tail), scope)) tail++;
    return [body, next.body]
      .flatMap((statements) => statements.slice(head, statements.length - tail))
      .every((node) => isInert(this.slice, { node, parent: undefined, scope, order: 0 }, this.isIdle(scope.unit)));
  }

  private isIdle({ place, module }: Unit): boolean {
    return place !== undefined && !this.slice.has(place.node) && !this.slice.hasResult({ ...place, ...module });
  }
}

/** The range of a statement of the top level that defines a function, a class or data, or makes a call. */
function writtenValueOf(statement: Statement): Range[] {
  if (statement.kind === "block") return statement.body.flatMap(writtenValueOf);
  const node = statement.kind === "expression" ? statement.value : undefined;
  const value = node?.kind === "assign" ? node.value : node;
  return node && value && !/^(import|name|member|binary)$/.test(value.kind) ? [value] : [];
}

function isProse(value: ConstantNode["value"]): value is string {
  return typeof value === "string" && PROSE.test(value);
}
