import { perObject } from "../../common/lazy";
import { deepCopy } from "../../evaluator/builtins/objects";
import type { Run } from "../../evaluator/run";
import type { Scope } from "../../evaluator/scope";
import type { Place } from "../../evaluator/slice/places";
import { originOf } from "../../evaluator/terms/origins";
import { type Dict, fieldOf, isPlaceholder, leavesOf, opaque, type Term } from "../../evaluator/terms/terms";
import type { Candidate } from "../../values/reading";
import type { Span } from "../../values/value";
import { built } from "../common/building";
import { record } from "../common/events";
import { isAlike } from "../common/merge-snapshots";
import { isAltered, snapshot } from "../common/snapshot";
import { isPython } from "../common/terms";
import { outerBaseOf, type Parts, partsOf, writtenPartsOf } from "../common/tool-parts";
import { isVague, stemOf } from "../common/tool-vocabulary";
import { routeFor, sendsAsRoot } from "./route";
import { asSent, type Schema, schemaIn } from "./schemas";
import { offerServed } from "./served";
import {
  calledAt,
  isForeign,
  isHandler,
  isOtherRequest,
  isValidator,
  servesOtherProvider,
  takerOf,
} from "./surroundings";

/** Something that may be a tool, by its syntax. */
export interface Definition {
  scope: Scope;
  place: Place;
  span: Span;
  /** The object or class that has the parts. */
  holder?: Dict;
  /** The parts that stand outside it, as a record's key or a call's arguments do. */
  given?: Parts;
  /** What the parts are given to. */
  callee?: Term;
  /** A decorator for tools stands over a function, which may give the name. */
  isDecorated?: true;
}

/** The parts as they were first written, with a copy of the schema. */
interface Early {
  parts: Parts;
  original: Term | undefined;
}

const LIBRARY = "home-made";
const CONDITION = "if the tool goes to Claude as it is written";
const MAX_PER_PLACE = 64;
const PLAIN_NAME = /^[\w-]{1,64}$/;

/** What each place has been offered as, in one run. */
const offeredIn = perObject((_run: Run) => new Map<Place, Candidate[]>());

/** Notes a definition. It is judged in the end, when all that its file does to it is known. */
export function noteDefinition(definition: Definition): void {
  const { scope, holder, given } = definition;
  const { run } = scope;
  if (scope.program !== run.main || run.path.muted) return;
  offerServed(definition);
  // A registry that we cannot see leaves nothing known of what it is given, so there is a copy from before.
  const early = copyOf(run, { ...given, ...writtenPartsOf(holder) });
  record(run, { kind: "deferred", candidates: () => withoutRepeats(definition, candidateOf(definition, early)) });
}

export function candidateFor(run: Run, term: Term, schemaKey = "input_schema"): Candidate {
  const library = routeFor(run)?.isServed ? "mcp-list" : LIBRARY;
  const via = { library, words: { input_schema: schemaKey }, condition: CONDITION };
  return { role: term.kind === "array" ? "tools" : "tool", value: snapshot(run, term), via, inProgram: true };
}

function candidateOf(definition: Definition, early: Early): Candidate | undefined {
  const { scope, span, holder } = definition;
  const { run } = scope;
  const parts = finalParts(definition, early);
  const { name, description, schema: written } = parts ?? {};
  // In Python an empty dictionary is false, so `or` replaces it.
  const isEmpty = written?.term.kind === "object" && written.term.content.entries.size === 0 && !isPython(run);
  // A class may leave an empty schema for its subclasses to replace.
  const isRoot = (): boolean =>
    (isEmpty || /^input_?schema$/i.test(written?.key ?? "")) &&
    !holder?.blueprint &&
    !fieldOf(holder, "output_schema") &&
    sendsAsRoot(routeFor(run), written?.key ?? "");
  const schema = written ? schemaIn(run, written.term, isRoot) : { form: "unknown" as const, term: opaque(span) };
  if (!parts || !name || !schema || !(definition.isDecorated || leavesOf(name.term).some(isName))) return undefined;
  if ((written && isTaken(run, written.term, name.term)) || !isTool(definition, parts, schema)) return undefined;
  const route = routeFor(run);
  // A tool that runs itself may well ask another provider for help.
  if (!route || (!route.isHere && !holder?.blueprint && !isRunnable(holder) && servesOtherProvider(run)))
    return undefined;
  const isOdd = leavesOf(name.term).some((each) => each.kind === "string" && !PLAIN_NAME.test(each.value));
  // Beside an id, a name is often only for display.
  const isKept = !isOdd || (route.keepsNames && !fieldOf(holder, "id") && route.earlier().keepsNames);
  const tool = built(run, span, {
    name: isKept ? name : opaque(name.term),
    // A class or a decorated function may be described by its docstring.
    description:
      description && leavesOf(description.term).every((each) => each.kind === "string") ? description : opaque(span),
    input_schema: written ? { ...written, term: asSent(run, schema, written.key, route) } : schema.term,
  });
  return candidateFor(run, tool, written?.key.replace(/^get_/, ""));
}

/** Undefined for what has gone to a package or to another provider. */
function finalParts({ scope, holder, given, callee }: Definition, early: Early): Parts | undefined {
  const { run } = scope;
  const [ofHolder, ofSchema] = [holder, early.original].map((each) => each && takerOf(each));
  const callees = [ofHolder, ofSchema].map((each) => originOf(each, "call")?.callee);
  const isValidated = isValidator(callees[1]);
  const receivers = [callee, outerBaseOf(holder), callees[0], isValidated ? undefined : callees[1]];
  if (receivers.some((each) => isForeign(run, each) || isOtherRequest(each))) return undefined;
  if (holder && isAltered(run, holder)) return undefined;
  if (holder ? ofHolder : ofSchema) return early.parts;
  const parts = { ...given, ...partsOf(scope, holder) };
  // Unseen code that gets the schema alone may repair it, while an instance goes everywhere.
  return ofSchema && (isValidated || holder?.blueprint) ? { ...parts, schema: early.parts.schema } : parts;
}

function copyOf(run: Run, parts: Parts): Early {
  const { schema } = parts;
  return {
    parts: { ...parts, schema: schema && { ...schema, term: deepCopy(run, schema.term) } },
    original: schema?.term,
  };
}

function isName(term: Term): boolean {
  return term.kind === "string" && !isPlaceholder(term);
}

/** A request or another integration has it already, and knows more. */
function isTaken({ usage }: Run, schema: Term, name: Term): boolean {
  return usage.taken.of(schema) !== undefined && name.source === schema.source;
}

function isTool(
  { scope, place, holder, isDecorated }: Definition,
  { description, schema: written }: Parts,
  { form }: Schema,
): boolean {
  const called = calledAt(scope.run, place);
  if (isDecorated || called === "other") return isDecorated === true;
  const isSchema = form === "json" || form === "model";
  if (isSchema && written && !isVague(written.key)) return true;
  const runs = isRunnable(holder);
  if (isSchema)
    return (
      called === "tool" ||
      (runs && description !== undefined) ||
      routeFor(scope.run)?.keys.has(stemOf(written?.key ?? "")) === true
    );
  return called === "tool" && description !== undefined && (runs || (written !== undefined && !isVague(written.key)));
}

function isRunnable(holder: Dict | undefined): boolean {
  return [...(holder?.content.entries.keys() ?? []), ...(holder?.blueprint?.node.methods.keys() ?? [])].some(isHandler);
}

/** A function that is reached several times defines the same each time. */
function withoutRepeats({ scope, place }: Definition, candidate: Candidate | undefined): Candidate[] {
  const offered = offeredIn(scope.run);
  const before = offered.get(place) ?? [];
  if (!candidate || before.length >= MAX_PER_PLACE || before.some(({ value }) => isAlike(value, candidate.value)))
    return [];
  offered.set(place, [...before, candidate]);
  return [candidate];
}
