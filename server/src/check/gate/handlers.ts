import { nameOf } from "../../evaluator/children";
import { ancestorsOf, referencesOf } from "../../references/bindings";
import { descendantsOf } from "../../references/expressions";
import { endAt, type Reader } from "../../references/flow/moves";
import { ANY, type Path, PRESENCE } from "../../references/flow/path";
import type { ProgramNode } from "../../references/places";
import type { Alteration } from "../../rules/rule";
import type { Send, Usage } from "../usage";

const TOOL_RUNNER = /^tool_?runner$/i;
const HOLDS_FUNCTIONS = new Set(["class", "object", "entry", "typed"]);
const FETCHES_RESULTS = /batches\s*\.\s*results|results_url/;

/** The code that relies on a part of a call's reply. Printing a whole reply relies on nothing. */
export function handlersOf(part: Alteration["part"], send: Send, usage: Usage): Reader[] {
  const readersOf = (...path: Path): Reader[] => {
    const { readers, reached } = usage.usersOf(send, path);
    return [
      ...readers.filter(({ how, path }) => how !== "logs" || path.length === 0),
      ...reached.filter(isPublicFunction).flatMap((place) => endAt(place, [], "unseen")),
    ];
  };
  const ofBlocks = (key: Path[number]): Reader[] => readersOf("content", ANY, key);
  // Few programs look at it, so only one that is seen to counts.
  if (part === "model") return readersOf("model").filter(({ how }) => how === "reads");
  // Another call fetches a batch's results, and what is done with those is not followed.
  if (send.subjects.some(({ batchEntry }) => batchEntry))
    return part !== "custom_id" && usage.files.search?.(FETCHES_RESULTS)?.length !== 0 ? endAt(send, [], "unseen") : [];
  // Without an SDK, the message is somewhere inside what the call gives.
  if (send.subjects.some(({ call }) => !call?.sdk)) return readersOf();
  // A tool runner hands each call's input to the tool's own function.
  if (["call", "input", "forced"].includes(part) && TOOL_RUNNER.test(nameOf(send.node.callee) ?? ""))
    return endAt(send, []);
  switch (part) {
    case "call":
      return [...ofBlocks("name"), ...ofBlocks("input")];
    case "forced":
      return [...ofBlocks("input"), ...readersOf("stop_reason").filter(({ how }) => how !== "logs")];
    case "text":
      return [...ofBlocks("text"), ...readersOf("text_stream"), ...readersOf("parsed_output")];
    case "blocks": {
      const byPosition = ofBlocks(PRESENCE).filter(({ how, node }) => how !== "reads" || node.kind === "member");
      return byPosition.length === 0 && !ofBlocks("type").some(looksForText) ? ofBlocks("text") : byPosition;
    }
    default:
      return ofBlocks(part);
  }
}

/** Code that only tells calls from the rest takes a thinking block for text. */
function looksForText({ program, node }: ProgramNode): boolean {
  const test = node.kind === "binary" ? [node] : referencesOf(program).parentsOf(node);
  return test
    .flatMap(descendantsOf)
    .some((each) => each.kind === "constant" && /^(text|thinking)$/.test(String(each.value)));
}

/** Code outside the project may call it. Python exports every name, so only those in `__all__` count. */
function isPublicFunction({ program, node }: ProgramNode): boolean {
  if (node.kind !== "function" || node.private) return false;
  const references = referencesOf(program);
  const holder = ancestorsOf(node, references).find(({ kind }) => !HOLDS_FUNCTIONS.has(kind));
  const variable = holder?.kind === "assign" ? holder.target : undefined;
  if (variable?.kind !== "name") return false;
  if (program.language.name !== "python") return references.exportsOf(references.bindingOf(variable)).length > 0;
  const listed = references.lookUp("__all__", program.body).writes.flatMap(({ parent }) => descendantsOf(parent));
  return listed.some((each) => nameOf(each) === variable.name);
}
