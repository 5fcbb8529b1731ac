import { type CallNode, CONSTRUCTOR, type FunctionNode, nameOfParameter } from "../evaluator/syntax";
import { entryNamed } from "../integrations/common/shapes";
import type { Files } from "../values/reading";
import { referencesOf } from "./bindings";
import { flowOf } from "./flow";
import { RESULT } from "./flow/path";
import { nodeAround, type ProgramNode } from "./places";

/** What each call in the project gives for the parameter that a name reads. Undefined when one leaves that open. */
export function argumentsFor({ program, node }: ProgramNode, files: Files): ProgramNode[] | undefined {
  const [write, other] = node.kind === "name" ? referencesOf(program).bindingOf(node).writes : [];
  const owner = write && !other ? nodeAround(program, write.node, "function") : undefined;
  const index =
    owner?.parameters.findIndex(({ pattern }) => pattern === write?.node || pattern === write?.parent) ?? -1;
  return owner && index >= 0 ? argumentsAt({ program, node: owner }, index, files) : undefined;
}

/** The same for a parameter by its position. */
export function argumentsAt(callee: ProgramNode<FunctionNode>, index: number, files: Files): ProgramNode[] | undefined {
  const parameter = callee.node.parameters[index];
  if (!parameter || parameter.rest) return undefined;
  const given = callsOf(callee, files).map(({ program, node: { args, keywords } }) => {
    const node = args[index] ?? (keywords && entryNamed(keywords, nameOfParameter(parameter)));
    return node && args.every(({ kind }) => kind !== "spread") ? { program, node } : undefined;
  });
  return given.length > 0 && given.every((each) => each !== undefined) ? given : undefined;
}

/** None where the function is also handed to code that may call it in another way. */
function callsOf({ program, node }: ProgramNode<FunctionNode>, files: Files): ProgramNode<CallNode>[] {
  const [parent] = referencesOf(program).parentsOf(node);
  const start = parent?.kind === "class" && parent.methods.get(CONSTRUCTOR) === node ? parent : node;
  const { reached, readers } = flowOf({ program, node: start }, [RESULT], {
    files,
    isSink: () => false,
    follows: (path) => path.includes(RESULT),
  });
  const isExtended = start !== node && reached.some((each) => each.node.kind === "class");
  if (isExtended || readers.some(({ how }) => how !== "logs")) return [];
  return reached.flatMap(({ program, node, path }) =>
    node.kind === "call" && path.length === 0 ? { program, node } : [],
  );
}
