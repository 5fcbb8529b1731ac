import { distinctBy } from "../../common/grouping";
import { perObject } from "../../common/lazy";
import { nameOf, type SyntaxNode } from "../../evaluator/children";
import type { CallNode, Program } from "../../evaluator/syntax";
import type { Files } from "../../values/reading";
import { referencesOf } from "../bindings";
import { builtinOf } from "../definitions";
import { flowOf } from "../flow";
import type { Reader } from "../flow/moves";
import { ANY, type Path, RESULT } from "../flow/path";
import type { ProgramNode } from "../places";
import { type Match, matchAt } from "./matches";

/** What code does with the name of the tool that Claude calls. */
export interface Dispatch {
  matches: Match[];
  /** The expressions whose value is the name, in the order in which it reaches them. */
  names: ProgramNode[];
  /** The name, or the call that holds it, also goes to code that may pick a handler in some other way. */
  isOpen: boolean;
}

/** Ends each path. A text that is made from the name has no such part, and so is told from the name itself. */
const NAME = "\0name";
const MESSAGE: Path = ["content", ANY, "name", NAME];

/** A name that lies deeper than this has gone into a conversation or a record, where no dispatcher looks. */
const MAX_DEPTH = 7;
const follows = (path: Path): boolean => path.length <= MAX_DEPTH && path.at(-1) === NAME;

/** Where the names lie in what an SDK call gives: a message, or a stream with its events and its final message. */
const IN_REPLY: Path[] = [
  MESSAGE,
  [ANY, "content_block", "name", NAME],
  ...["finalMessage", "get_final_message", "json", "model_dump", "to_dict"].map(
    (method): Path => [method, RESULT, ...MESSAGE],
  ),
];

const namesIn = perObject((program: Program) => new Set(referencesOf(program).nodes.map(nameOf)));

/** Follows the names in the reply to a request. `isRequest` tells the calls that the conversation goes back to. */
export function dispatchOfReply(
  call: ProgramNode<CallNode>,
  files: Files,
  isRequest: (call: ProgramNode) => boolean,
): Dispatch {
  const keys = namesIn(call.program);
  const reads = (word: Path[number]): boolean => typeof word !== "string" || word === NAME || keys.has(word);
  const paths = IN_REPLY.filter((path) => path === MESSAGE || path.slice(0, 2).every(reads));
  return dispatchOf(
    paths.map((path) => [call, path]),
    files,
    isRequest,
  );
}

/** Follows the names of what a file plainly treats as tool calls, wherever those come from. */
export function dispatchOfCallsIn(program: Program, files: Files): Dispatch {
  const servesMcp = program.imports.some((specifier) => specifier.startsWith("@modelcontextprotocol/"));
  const starts = referencesOf(program).nodes.flatMap((node): [ProgramNode, Path][] => {
    const call = node.kind === "name" && isToolCall({ program, node });
    const isServed =
      node.kind === "member"
        ? nameOf(node) === "params" && /^req(uest)?$/.test(nameOf(node.object) ?? "")
        : servesMcp && node.kind === "name" && node.name === "params";
    return call || isServed ? [[{ program, node }, ["name", NAME]]] : [];
  });
  return dispatchOf(starts, files, () => false);
}

/** Follows the name in a tool's definition, by which code may pick or leave out the tool. */
export function dispatchOfDefinition(name: ProgramNode, files: Files): Dispatch {
  return dispatchOf([[name, [NAME]]], files, () => false);
}

/** A variable whose `type` is compared with "tool_use", or whose `name` and `input` are both read. */
function isToolCall({ program, node }: ProgramNode<SyntaxNode & { kind: "name" }>): boolean {
  const references = referencesOf(program);
  const keysOf = (user: SyntaxNode): (string | undefined)[] => {
    if (user.kind === "assign" && user.target.kind === "fields")
      return user.target.fields.map(({ key }) => nameOf(key));
    if (user.kind !== "member") return [];
    const [test] = references.parentsOf(user);
    return [nameOf(user), test?.kind === "binary" && nameOf(user) === "type" ? nameOf(test.right) : undefined];
  };
  if (!references.parentsOf(node).flatMap(keysOf).includes("name")) return false;
  return references
    .bindingOf(node)
    .reads.some(({ parent }) => keysOf(parent).some((key) => key === "input" || key === "tool_use"));
}

function dispatchOf(starts: [ProgramNode, Path][], files: Files, isSink: (call: ProgramNode) => boolean): Dispatch {
  const flows = starts.map(([start, path]) => flowOf(start, path, { files, isSink, follows }));
  const reached = flows.flatMap((flow) => flow.reached).filter(({ path }) => path[0] === NAME);
  const names = distinctBy(reached, ({ node }) => node);
  const matches = names.flatMap((name) =>
    referencesOf(name.program)
      .parentsOf(name.node)
      .flatMap((parent) => matchAt(name, parent, files) ?? []),
  );
  const understood = new Set(matches.flatMap(({ subject, test }) => [subject.node, test.node]));
  const leaves = flows.some(({ readers }) =>
    readers.some((reader) => mayDecide(reader) && !understood.has(reader.node)),
  );
  return { matches, names, isOpen: leaves || matches.some(({ isComplete }) => !isComplete) };
}

/** Whether code that is not followed gets the name or its call. A pattern's capture and a test of a class do not count. */
function mayDecide({ program, node, path, how }: Reader): boolean {
  if (how !== "escapes" || !path.slice(0, 2).includes(NAME)) return false;
  const operation = node.kind === "call" ? builtinOf({ program, node }) : node.kind === "operation" && node.name;
  return !(node.kind === "operation" && operation === "wrap") && !(operation === "inspect" && path[0] !== NAME);
}
