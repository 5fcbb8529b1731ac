import { fileNameOf, lineNumberAt } from "../../common/text";
import { nameOf } from "../../evaluator/children";
import type { Program } from "../../evaluator/syntax";
import { isIntegrated } from "../../integrations";
import { referencesOf } from "../../references/bindings";
import { definitionOf } from "../../references/definitions";
import { endAt, type Reader } from "../../references/flow/moves";
import { PRESENCE } from "../../references/flow/path";
import { asidesOf, type ProgramNode } from "../../references/places";
import type { Files } from "../../values/reading";
import type { Send, Usage } from "../usage";
import type { Site } from "./sites";

/** Names that stand for each other in a circle end here. */
const MAX_STEPS = 10;

/** Who sees what a fix changes. Code that only gives the part another value later does not. */
export function usersOfSites(
  sites: Site[],
  program: Program,
  usage: Usage,
): { sends: Send[]; readers: Reader[]; typed: ProgramNode | undefined } {
  const sends = new Map<unknown, Send>();
  let typed: ProgramNode | undefined;
  const readers: Reader[] = [];
  for (const { node, path } of sites) {
    if (!node) continue;
    const users = usage.usersOf({ program, node }, path);
    const [assignment] = referencesOf(program).parentsOf(node);
    const isOwnTarget = (reader: Reader): boolean => assignment?.kind === "assign" && assignment.target === reader.node;
    // Text that is made from the part would change with it, wherever that is sent.
    const texts = users.reached.filter(
      (place) => place.node.kind === "template" && usage.usersOf(place, []).sends.length > 0,
    );
    readers.push(...texts.flatMap((place) => endAt(place, [])));
    const holders = [{ program, node }, ...users.reached];
    readers.push(...holders.flatMap(asidesNaming));
    typed ??= holders.find(hasOwnType);
    for (const send of users.sends) sends.set(send.node, send);
    readers.push(
      ...users.readers.filter((reader) => (path.at(-1) === PRESENCE ? !isOwnTarget(reader) : reader.how !== "writes")),
    );
  }
  return { sends: [...sends.values()], readers, typed };
}

/** The places outside the lowered syntax that name the variable or field to which a value is assigned. */
function asidesNaming({ program, node }: ProgramNode): Reader[] {
  const [parent] = referencesOf(program).parentsOf(node);
  const name = parent?.kind === "assign" && parent.value === node ? nameOf(parent.target) : undefined;
  const asides = name === undefined ? [] : asidesOf(program);
  return asides.flatMap((aside) =>
    aside.kind === "name" && aside.name === name ? endAt({ program, node: aside }, []) : [],
  );
}

function hasOwnType({ program, node }: ProgramNode): boolean {
  const writes = node.kind === "name" ? referencesOf(program).bindingOf(node).writes : [];
  return [node, ...writes.map((write) => write.node)].some((each) => program.annotated?.has(each));
}

/** The readers but for the one call that declares a tool to its library, which is what the rules have judged. */
export function withoutDeclaration(readers: Reader[], files: Files): Reader[] {
  const calls = new Set(readers.filter((each) => isLibraryCall(each, files)).map(({ node }) => node));
  return calls.size === 1 ? readers.filter(({ node }) => !calls.has(node)) : readers;
}

/** A call of something that an integration's package exports, or of a method of what that made. */
function isLibraryCall(call: ProgramNode, files: Files): boolean {
  if (call.node.kind !== "call") return false;
  let place: ProgramNode = call;
  for (let steps = 0; steps < MAX_STEPS; steps++) {
    const { program, node } = place;
    if (node.kind === "import") return isIntegrated(node.specifier);
    if (node.kind !== "call" && node.kind !== "member") return false;
    place = definitionOf({ program, node: node.kind === "call" ? node.callee : node.object }, files);
  }
  return false;
}

/** "line 12", or the file's name when it is another one. */
export function wordsFor({ program: { source }, node }: ProgramNode, uri: string): string {
  if (source.uri !== uri) return fileNameOf(source.uri);
  const isCells = source.uri.endsWith(".ipynb");
  return "start" in node && node.end > 0 && !isCells ? `line ${lineNumberAt(source.text, node.start)}` : "other code";
}
