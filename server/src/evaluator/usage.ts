import type { Span } from "../values/value";
import { leavesOf, type Term } from "./terms/terms";

/** What the code does, on any path, with the objects and lists of each literal in the file being checked. */
export class Usage {
  /** Spread, taken apart or gone through, so that something else may be made of it. Of a template: it became one text. */
  readonly copied: Literals<true>;
  /** The keys that are read from it. */
  readonly read: Literals<string>;
  /** The keys that may be written through an unknown alias. Undefined stands for any change. */
  readonly altered: Literals<string | undefined>;
  /** An integration has taken it as part of a value. */
  readonly taken: Literals<true>;

  /** The known texts that the code does more with than join them. */
  readonly inspected = new Set<string>();

  constructor(source: Span["source"]) {
    this.copied = new Literals(source);
    this.read = new Literals(source);
    this.altered = new Literals(source);
    this.taken = new Literals(source);
  }

  inspect(term: Term): void {
    for (const leaf of leavesOf(term)) if (leaf.kind === "string") this.inspected.add(leaf.value);
  }
}

export class Literals<Fact> {
  private readonly byStart = new Map<number, Set<Fact>>();

  constructor(private readonly source: Span["source"]) {}

  add({ source, start }: Span, fact: Fact): void {
    if (source === this.source && !this.byStart.get(start)?.add(fact)) this.byStart.set(start, new Set([fact]));
  }

  of({ source, start }: Span): ReadonlySet<Fact> | undefined {
    return source === this.source ? this.byStart.get(start) : undefined;
  }
}
