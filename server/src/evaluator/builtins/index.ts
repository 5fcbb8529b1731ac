import { across } from "../flow/paths";
import type { Invocation } from "../invocation";
import type { Operation } from "../language";
import { opaque, scalar, type Term } from "../terms/terms";
import { CALLBACK_OPERATIONS } from "./callbacks";
import { GENERAL_OPERATIONS } from "./general";
import { LIST_OPERATIONS } from "./lists";
import { OBJECT_OPERATIONS } from "./objects";
import { TEXT_OPERATIONS } from "./text";

/** Whatever words a text has, these make the same of it, or else note that they looked. */
const BLIND_TO_WORDS = new Set<Operation>([
  "inspect",
  "reword",
  "toText",
  "identity",
  "trim",
  "trimStart",
  "trimEnd",
  "replaceFirst",
  "replaceAll",
]);

/** These may be given a function to call for each match or value. */
const CALLING_UNSEEN = new Set<Operation>(["replaceFirst", "replaceAll", "parse", "stringify"]);

export function perform(operation: Operation, call: Invocation): Term {
  const [first, ...args] = call.args;
  const subject = first?.term ?? scalar(call.span, undefined);
  const rest = { ...call, args };
  if (!BLIND_TO_WORDS.has(operation)) call.run.usage.inspect(subject);
  for (const { term } of CALLING_UNSEEN.has(operation) ? args : [])
    if (term.kind === "function") call.run.interpreter.releaseClosure(call.run, term);
  if (has(GENERAL_OPERATIONS, operation)) return GENERAL_OPERATIONS[operation](subject, rest);
  if (subject.kind === "unknown" && subject.gap) return opaque(call.span, [subject]);
  return across(call.run, call.span, subject, (leaf) => {
    if (has(LIST_OPERATIONS, operation)) return LIST_OPERATIONS[operation](leaf, rest);
    if (has(CALLBACK_OPERATIONS, operation)) return CALLBACK_OPERATIONS[operation](leaf, rest);
    if (has(OBJECT_OPERATIONS, operation)) return OBJECT_OPERATIONS[operation](leaf, rest);
    return TEXT_OPERATIONS[operation](leaf, rest);
  });
}

function has<Table extends object>(table: Table, operation: Operation): operation is Operation & keyof Table {
  return operation in table;
}
