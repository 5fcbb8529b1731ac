import type { Files } from "../values/reading";
import type { Span } from "../values/value";
import type { Budget } from "./budget";
import { PathState } from "./flow/state";
import type { Question } from "./integration";
import type { Invocation } from "./invocation";
import type { Observer } from "./observer";
import type { Scope } from "./scope";
import type { Slice } from "./slice/slice";
import type { FunctionNode, Program } from "./syntax";
import { Heap } from "./terms/heap";
import type { Closure, Dict, Entry, Fields, Item, List, Mutable, Opaque, Term, Variable } from "./terms/terms";
import { Usage } from "./usage";

/** The way back into the interpreter, for the operations that run code. */
export interface Interpreter {
  apply(callee: Term, call: Invocation): Term;
  exportOf(module: Scope, name: string, span: Span): Term;
  /** From here on, unseen code may call the function at any time. */
  releaseClosure(run: Run, closure: Closure): void;
}

/** What has been followed so far. It keeps the work in proportion to the text. */
export class Progress {
  /** For each callback of a `filter` or a `find`, how many items it has been given. */
  readonly testedItems = new Map<object, number>();
  /** The functions and classes that a call was followed into, and the roots that were evaluated. */
  readonly reached = new Set<object>();
  /** The functions and classes being followed for an unseen caller. */
  readonly unseen = new Set<object>();
  /** The steps that the latest call of a function took, and the number of its calls. */
  readonly costs = new Map<FunctionNode, { cost: number; count: number }>();
  /** The result of the latest call of a function, if that changed nothing but what it made itself. */
  readonly pureResults = new Map<FunctionNode, Term>();
  /** The long functions that have had a call in a round that stands. */
  readonly followed: Closure[] = [];
  /** How many probes each loop has needed before its values came to rest. */
  readonly probes = new Map<object, number>();
  /** How many times a variable was read before it had a value. */
  earlyReads = 0;
  /** When a call that is a root last looked at everything that it was given. */
  frozenAt = 0;
  /** How many functions have been made that may outlive the statement that makes them. */
  closures = 0;
}

/** One evaluation of a slice. */
export class Run {
  readonly heap = new Heap<Mutable>();
  readonly path = new PathState();
  readonly progress = new Progress();
  readonly usage: Usage;
  /** The top-level scope of each file by its URI, and the globals by name. */
  readonly modules = new Map<string, Scope>();
  readonly globals = new Map<string, Opaque>();
  /** What the integrations and the observer record. A stretch that is evaluated again takes its events back first. */
  readonly events: object[] = [];
  readonly observer: Observer;

  constructor(
    readonly main: Program,
    readonly files: Files,
    readonly slice: Slice,
    readonly question: Question,
    readonly budget: Budget,
    readonly interpreter: Interpreter,
  ) {
    this.usage = new Usage(main.source);
    this.observer = question.observe(this);
  }

  variable(content?: Term): Variable {
    return this.heap.adopt({ kind: "variable", content, born: 0, saved: 0, owned: 0, readAt: 0, isDead: false });
  }

  dict({ source, start, end }: Span, entries = new Map<string, Entry>(), rest?: Opaque): Dict {
    const content = { entries, rest };
    return this.heap.adopt({ kind: "object", source, start, end, content, born: 0, saved: 0, owned: 0, readAt: 0 });
  }

  list({ source, start, end }: Span, content: Item[]): List {
    return this.heap.adopt({ kind: "array", source, start, end, content, born: 0, saved: 0, owned: 0, readAt: 0 });
  }

  /** An object that no literal spells. */
  derivedDict(span: Span, { entries, rest }: Fields): Dict {
    const dict = this.dict(span, entries, rest);
    dict.derived = true;
    return dict;
  }

  /** A list that no literal spells. */
  derivedList(span: Span, content: Item[]): List {
    const list = this.list(span, content);
    list.derived = true;
    return list;
  }
}
