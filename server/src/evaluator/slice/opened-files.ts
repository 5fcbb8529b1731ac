import type { Files } from "../../values/reading";
import type { Budget } from "../budget";
import { isPackage, type Question } from "../integration";
import type { Program } from "../syntax";
import { EVERYWHERE, type Interest, VALUE } from "./interest";

/** In steps: what the other files may cost together, to parse and to slice. */
const ALLOWANCE = 60_000;
/** Running a slice takes several times the steps of finding it, so most of the budget is kept for that. */
const SLICE_SHARE = 0.2;
const CHARACTERS_PER_STEP = 8;
/** How many imports away a file may be, by what it is wanted for: a request's field, a call's effect, a condition. */
const MAX_DISTANCE = { field: 6, effect: 3, condition: 2 };

interface Waiting {
  importer: Program;
  specifier: string;
  /** The imports left to go from there, for the question that may go furthest. */
  slack: number;
  actions: ((program: Program | undefined) => void)[];
}

/**
 * The project's files that the slice reaches. In a large project, one question leads to the next through most of its
 * files, so they are opened one at a time, the nearest and most wanted first. What a closed one exports is unknown.
 */
export class OpenedFiles {
  private readonly programs = new Map<string, Program | undefined>();
  private readonly distances = new Map<Program, number>();
  private readonly waiting = new Map<string, Waiting>();
  private characters = 0;
  private stepsBefore: number | undefined;

  constructor(
    main: Program,
    private readonly files: Files,
    private readonly question: Question,
    private readonly budget: Budget,
  ) {
    this.distances.set(main, 0);
  }

  get(importer: Program, specifier: string): Program | undefined {
    return this.programs.get(keyOf(importer, specifier));
  }

  /** Without an interest, it waits for another question to open the file. */
  whenOpen(importer: Program, specifier: string, interest: Interest, action: Waiting["actions"][number]): void {
    const key = keyOf(importer, specifier);
    if (this.programs.has(key)) return void action(this.programs.get(key));
    const purpose = !(interest & EVERYWHERE) ? "condition" : interest & VALUE ? "field" : "effect";
    const waiting = this.waiting.get(key) ?? { importer, specifier, slack: 0, actions: [] };
    if (interest !== 0) waiting.slack = Math.max(waiting.slack, MAX_DISTANCE[purpose] - this.distanceOf(importer));
    waiting.actions.push(action);
    this.waiting.set(key, waiting);
  }

  /** Gives whether there was one to open. */
  openNext(): boolean {
    let next: Waiting | undefined;
    for (const each of this.waiting.values()) if (each.slack > (next?.slack ?? 0)) next = each;
    this.stepsBefore ??= this.budget.steps;
    const isCostly =
      this.characters > 0 && !this.question.forSending && this.budget.steps > this.budget.limit * SLICE_SHARE;
    if (!next || isCostly || this.charactersLeft() <= 0) return false;
    const { importer, specifier } = next;
    this.open(importer, specifier, this.distanceOf(importer) + (isIndex(importer) ? 0 : 1), () => true);
    return true;
  }

  /** Opens a module whose exports an index passes on, unless it cannot have the name. */
  openBehind(index: Program, specifier: string, name: string): Program | undefined {
    const mayHaveName = (text: string): boolean => [name, "export *", "import *"].some((part) => text.includes(part));
    if (!this.programs.has(keyOf(index, specifier))) this.open(index, specifier, this.distanceOf(index), mayHaveName);
    return this.get(index, specifier);
  }

  private open(importer: Program, specifier: string, distance: number, isWanted: (text: string) => boolean): void {
    const key = keyOf(importer, specifier);
    const { language, source } = importer;
    const file = isPackage(this.question, specifier) ? undefined : language.resolve(specifier, source.uri, this.files);
    if (file && !isWanted(file.text)) return;
    let program = file && [...this.distances.keys()].find((each) => each.source.uri === file.uri);
    // The most wanted file is worth its parse, however long it is.
    if (file && !program && (this.characters === 0 || file.text.length <= this.charactersLeft())) {
      this.characters += file.text.length;
      program = language.lower(file);
      if (program) this.distances.set(program, distance);
    }
    this.programs.set(key, program);
    const actions = this.waiting.get(key)?.actions ?? [];
    this.waiting.delete(key);
    for (const action of actions) action(program);
  }

  private charactersLeft(): number {
    // A test run is asked for once, and has to know all that it sends.
    const allowance = this.question.forSending ? 10 * ALLOWANCE : ALLOWANCE;
    return (allowance - this.budget.steps + (this.stepsBefore ?? 0)) * CHARACTERS_PER_STEP - this.characters;
  }

  private distanceOf(program: Program): number {
    return this.distances.get(program) ?? 0;
  }
}

/** It does nothing but import, and state its documentation, its version and its names. */
function isIndex({ body }: Program): boolean {
  const statements = body.body.flatMap((node) => (node.kind === "block" ? node.body : node));
  return statements.every((node) => {
    const value = node.kind === "expression" && (node.value.kind === "assign" ? node.value.value : node.value);
    return value && (value.kind === "list" ? value.items : [value]).every(({ kind }) => /import|constant/.test(kind));
  });
}

function keyOf({ source }: Program, specifier: string): string {
  return `${source.uri} ${specifier}`;
}
