import { groupBy } from "../common/grouping";
import type { SyntaxNode } from "../evaluator/children";
import type { CallNode, Program } from "../evaluator/syntax";
import { programOf } from "../readers";
import type { TextFile } from "../readers/reader";
import { chainOf, referencesOf } from "../references/bindings";
import { type Flow, flowOf } from "../references/flow";
import type { Path } from "../references/flow/path";
import { programAt, snapshotOf } from "../references/importers";
import { callAt, expressionIn, type ProgramNode, type Written } from "../references/places";
import type { Subject } from "../request/subject";
import type { Files } from "../values/reading";
import type { Source } from "../values/source";
import type { Span } from "../values/value";

/** Who sees one part of a value. */
export interface Users extends Omit<Flow, "sinks"> {
  /** The calls that send it to Claude. */
  sends: Send[];
}

export interface Send extends ProgramNode<CallNode> {
  /** One for each entry of a batch, and for each file from which the call is seen. */
  subjects: Subject[];
}

/** Answers who uses the values of one version of a file. Other files are read as the questions lead there. */
export class Usage {
  readonly files: Files;
  /** An answer has turned on more than where names lead, so any edit to the file may change it. */
  restsOnAllCode = false;
  private readonly programs = new Map<string, Program | undefined>();
  private readonly sent = new Map<CallNode, Subject[]>();
  private readonly analysed = new Map<string, Subject[]>();

  constructor(
    readonly file: TextFile,
    files: Files,
    private readonly subjects: Subject[],
    private readonly subjectsIn: (other: TextFile, files: Files) => Subject[],
  ) {
    this.files = snapshotOf(files, file);
  }

  /** Undefined for data. */
  programOf({ uri, text }: Pick<Source, "uri" | "text">): Program | undefined {
    if (!this.programs.has(uri)) this.programs.set(uri, programOf(uri === this.file.uri ? this.file : { uri, text }));
    return this.programs.get(uri);
  }

  /** The names that were followed through this file. Undefined when its code was not looked at. */
  followedNames(): ReadonlySet<string> | undefined {
    const program = this.programs.get(this.file.uri);
    return program && referencesOf(program).followed;
  }

  programAt(uri: string): Program | undefined {
    return uri === this.file.uri ? this.programOf(this.file) : programAt(uri, this.files);
  }

  usersOf(place: ProgramNode, path: Path): Users {
    const { sinks, ...rest } = flowOf(place, path, { files: this.files, isSink: (call) => this.isSend(call) });
    return { sends: sinks.map((call) => ({ ...call, subjects: this.sent.get(call.node) ?? [] })), ...rest };
  }

  /** The expression that is written at a span. */
  placeAt(span: Span): ProgramNode<Written> | undefined {
    const program = this.programOf(span.source);
    const node = program && expressionIn(program, span);
    return node && { program, node };
  }

  /** That expression and the nodes around it, innermost first. */
  chainAt(span: Span): SyntaxNode[] {
    const place = this.placeAt(span);
    return place ? chainOf(place) : [];
  }

  /** The call that sends a subject. */
  callOf({ call }: Subject): ProgramNode<CallNode> | undefined {
    const program = call && this.programOf(call.span.source);
    const node = program && callAt(program, call.span);
    return node && { program, node };
  }

  subjectsOf({ uri, text }: Pick<Source, "uri" | "text">): Subject[] {
    const known = this.analysed.get(uri);
    if (known) return known;
    const subjects = uri === this.file.uri ? this.subjects : this.subjectsIn({ uri, text }, this.files);
    this.analysed.set(uri, subjects);
    for (const [call, sent] of groupBy(subjects, (subject) => [this.callOf(subject)?.node ?? []].flat()))
      this.sent.set(call, [...(this.sent.get(call) ?? []), ...sent]);
    return subjects;
  }

  subjectsAt(uri: string): Subject[] {
    return this.subjectsOf({ uri, text: this.files.read(uri) ?? "" });
  }

  private isSend({ program, node }: ProgramNode<CallNode>): boolean {
    for (const file of [this.file, program.source]) this.subjectsOf(file);
    return this.sent.has(node);
  }
}
