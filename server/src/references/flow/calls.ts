import type { SyntaxNode } from "../../evaluator/children";
import { type CallNode, nameOfParameter, type Parameter, type Pattern } from "../../evaluator/syntax";
import { calleeOf } from "../definitions";
import { isSdkCall } from "../expressions";
import type { ProgramNode } from "../places";
import { passToBuiltin, useOf } from "./builtins";
import { type Move, onTo, type Surroundings } from "./moves";
import type { Path } from "./path";
import { store } from "./stores";

/** Follows an argument, or the keywords, of a call. Undefined when it goes to code that is not followed. */
export function passToCall(
  call: ProgramNode<CallNode>,
  given: SyntaxNode,
  path: Path,
  { files, isSink }: Surroundings,
): Move[] | undefined {
  if (isSink(call)) return [{ ...call, how: "sink" }];
  const use = useOf(call);
  const callee = use.operation ? undefined : calleeOf(call, files);
  if (!callee) return isSdkCall(call) ? onTo(call, path) : passToBuiltin(use, given, path, files);
  const { parameters } = callee.node;
  const [pattern, rest] =
    given === call.node.keywords ? byKeyword(parameters, path) : [byPosition(parameters, call.node, given), path];
  return pattern && store({ program: callee.program, node: pattern }, rest, files);
}

function byKeyword(parameters: Parameter[], path: Path): [Pattern | undefined, Path] {
  const [key, ...inner] = path;
  if (typeof key !== "string") return [undefined, path];
  const named = parameters.find((parameter) => !parameter.rest && nameOfParameter(parameter) === key);
  return named ? [named.pattern, inner] : [parameters.find(({ rest }) => rest === "keywords")?.pattern, path];
}

function byPosition(parameters: Parameter[], { args }: CallNode, given: SyntaxNode): Pattern | undefined {
  const index = args.findIndex((each, at) => each === given || each.kind === "spread" || parameters[at]?.rest);
  return args[index] === given && given.kind !== "spread" && !parameters[index]?.rest
    ? parameters[index]?.pattern
    : undefined;
}
