import { asDefinition, beside, type Definition, definitionOf, Resolver } from "../../evaluator/declarations";
import type { Sign } from "../../evaluator/integration";
import { type Invocation, resultOf } from "../../evaluator/invocation";
import { expose } from "../../evaluator/operations/escape";
import type { Run } from "../../evaluator/run";
import { inside, type Place } from "../../evaluator/slice/places";
import type { CallNode, Element } from "../../evaluator/syntax";
import { originOf } from "../../evaluator/terms/origins";
import { type Dict, isNullish, type Opaque, opaque, type Term } from "../../evaluator/terms/terms";
import { built, entryIn, type Part } from "../common/building";
import { entryNamed } from "../common/shapes";
import { rootPlaceOf } from "../common/terms";
import { type SignatureOptions, type ToolParts, toolPartsOf } from "./schemas";

/** A function that is handed to a library, as `@maker`, `@maker(…)`, `maker(…)(function)` or `maker(function, …)`. */
export interface Decoration {
  maker: Term;
  subject: Term;
  /** Undefined when the function cannot be seen. */
  definition: Definition | undefined;
  /** Other decorators stand between, which may supply some of its parameters. */
  isWrapped: boolean;
  /** The maker's arguments, without the function. */
  args: Term[];
  keywords: Dict | undefined;
}

const FUNCTION_KEYS = ["fn", "func", "function"];
const MAX_WRAPPERS = 8;

/** Finds both calls of `maker(…)(function)`, so that the arguments of each are worked out. */
export function decoratorSign(text: Sign["text"], isMaker: (callee: Place) => boolean): Sign {
  return {
    text,
    on: "call",
    kind: "definition",
    ignoresResult: true,
    appliesTo: ({ program }) => program.language.name === "python",
    matches(place) {
      const { callee } = place.node as CallNode;
      return isMaker(inside(place, callee.kind === "call" ? callee.callee : callee));
    },
  };
}

/** What a call of a decorator gives: `define`'s result, once the function is there. Undefined for any other call. */
export function decorating(
  callee: Opaque,
  call: Invocation,
  isMaker: (callee: Term) => boolean,
  define: (decoration: Decoration) => Term,
): Term | undefined {
  const earlier = originOf(callee, "call");
  const made = earlier && isMaker(earlier.callee) ? earlier : undefined;
  if (!made && !isMaker(callee)) return undefined;
  const [subject = entryIn(call.keywords, FUNCTION_KEYS)?.term, ...rest] = call.args.map(({ term }) => term);
  const place = rootPlaceOf(call.run, call.node);
  const isCalled = place?.parent?.node.kind === "call" && place.parent.node.callee === place.node;
  if (!subject || subject.kind === "string" || (isCalled && !made)) return resultOf(callee, call);
  expose(call.run, subject);
  const { callee: maker, args, keywords } = made ?? { callee, args: rest, keywords: call.keywords };
  return define({ maker, subject, args, keywords, ...functionGiven(call, place, subject) });
}

/** The name, the description and the schema that a library reads from the function. */
export function partsOf({ run, span }: Invocation, decoration: Decoration, options: SignatureOptions): ToolParts {
  const { definition, isWrapped } = decoration;
  if (definition) return toolPartsOf(run, definition, { ...options, isWrapped });
  return { name: opaque(span), description: opaque(span), schema: opaque(span) };
}

/** A keyword argument that overrides what the function says. */
export function overriding({ keywords }: Pick<Decoration, "keywords">, key: string, own: Part): Part {
  const entry = entryIn(keywords, key);
  return entry && !isNullish(entry.term) ? entry : (keywords?.content.rest ?? own);
}

/**
 * The tool that a library makes of a function, where the keywords `name` and `description` override the function's own.
 * It stands at the function's name, where that is in the file of the call.
 */
export function functionTool(
  call: Invocation,
  decoration: Decoration,
  own: ToolParts,
  others?: Record<string, Part>,
): Dict {
  const { definition } = decoration;
  const { source, start, end } = call.span;
  const isAround = definition?.scope.unit.module.program.source === source && definition.node.end === end;
  return built(
    call.run,
    { source, start, end: isAround ? definition.declaration.name.end : end },
    {
      name: overriding(decoration, "name", own.name),
      description: overriding(decoration, "description", own.description),
      input_schema: own.schema,
      ...others,
    },
  );
}

/** Decorators keep a function's name and signature by convention, so the syntax tells more than their results do. */
export function functionWritten(
  run: Run,
  { scope }: Place,
  node: Element | undefined,
): { definition: Definition; isWrapped: boolean } | undefined {
  if (!node || node.kind === "spread") return undefined;
  const found = new Resolver(run).resolve({ node, scope });
  const inner = undecorated(found.node);
  const definition = inner && asDefinition(beside(found, inner));
  return definition && { definition, isWrapped: inner !== found.node };
}

function functionGiven(
  { run, node }: Invocation,
  place: Place | undefined,
  subject: Term,
): Pick<Decoration, "definition" | "isWrapped"> {
  const named = FUNCTION_KEYS.flatMap((key) => (node?.keywords && entryNamed(node.keywords, key)) ?? []);
  const written = place && functionWritten(run, place, node?.args[0] ?? (named[0] as Element | undefined));
  if (written) return written;
  const definition = definitionOf(subject);
  // What takes any arguments is a wrapper, which may have been given another function's name and signature.
  return { definition: definition?.declaration.hasRest ? undefined : definition, isWrapped: false };
}

function undecorated(node: Element, depth = 0): Definition["node"] | undefined {
  if (node.kind === "function" || node.kind === "class") return node;
  const inner = node.kind === "call" && depth < MAX_WRAPPERS ? node.args[0] : undefined;
  return inner?.end === node.end ? undecorated(inner, depth + 1) : undefined;
}
