import { distinctBy, groupBy } from "../common/grouping";
import { belongsToTests } from "../common/test-files";
import { nameOf } from "../evaluator/children";
import { isSubscript } from "../evaluator/declarations";
import { moduleOf } from "../evaluator/slice/places";
import type { Subject } from "../request/subject";
import { checkSubjects } from "../rules/check";
import type { Finding } from "../rules/finding";
import { duplicateToolName } from "../rules/tools/duplicate-tool-name";
import { contains, get, spanOf, stringAt } from "../values/access";
import { placeKey } from "../values/places";
import type { Files, Via } from "../values/reading";
import { searchProduct } from "../values/reading";
import type { Source } from "../values/source";
import type { StringValue, Value } from "../values/value";
import type { Project } from "./analysis";
import { toolsIn } from "./coverage";
import { listingsIn } from "./unlisted";
import type { Usage } from "./usage";

/** A tool in the file that names it. */
interface Named {
  tool: Value;
  name: StringValue;
  via: Via;
}

const OF_SERVERS = new Set(["mcp-server", "mcp-list", "fastmcp"]);
/** Also for tools in the API's own shape. */
const HOME_MADE: Via = { library: "home-made" };
/** Where a tool's name may be given. It only spares files a reading. */
const NAMING_TEXT =
  /(?:\bdef |(?:(?:[nN]ame|NAME)["']?(?:: \w+)?\s*[:=]|[nN]ame\(\w*\).*\s+return|(?:[tT]ool\w*|super|__init__|register)\((?:\s*[\w.]+,)?)\s*["'`])([\w.-]+)/g;
/** So does this. */
const SERVER_TEXT = /\b(?:FastMCP|McpServer|MCPServer|Server|createMcpHandler)(?:[<[].*)?\(/;
const SERVER_MAKER = /^(FastMCP|McpServer|MCPServer|Server|createMcpHandler)$/;
/** A file in a folder of tools, or one such as `read_tool.py`. A lone `tools.py` has them all, and costs no search. */
const ONE_OF_MANY = /(?:tool|skill)s?\/(?:[^/]+\/){0,2}[^/]+$|[^/](?:tool|skill)s?\.\w+$/i;
const MAX_FILES = 8;

/**
 * Two tools of one server or agent with one name, which no list is seen to hold together. Programs gather their tools through
 * decorators, containers and folder scans, so the layout of the project has to tell what belongs together.
 */
export function namesakeFindings(
  { source, subjects }: { source: Source; subjects: Subject[] },
  usage: () => Usage,
  files: Files,
  project: Project,
): Finding[] {
  const { settings } = project;
  const own = namedIn(subjects, source.uri);
  if (own.length === 0 || belongsToTests(source.uri, files)) return [];
  const names = [...new Set(own.map(({ name }) => name.value))];
  const mayHaveOthers = own.some(({ via }) => OF_SERVERS.has(via.library)) || ONE_OF_MANY.test(source.uri);
  const others = mayHaveOthers ? searchProduct(files, NAMING_TEXT, names).filter((uri) => uri !== source.uri) : [];
  const pairs = [source.uri, ...others.slice(0, MAX_FILES)].flatMap((uri) => {
    if (uri !== source.uri && areApart(source.uri, uri, usage())) return [];
    const shared = pairsOf(own, uri === source.uri ? own : namedIn(usage().subjectsAt(uri), uri));
    // Files that share several names are two versions of the same tools.
    if (new Set(shared.map(([{ name }]) => name.value)).size !== 1) return [];
    return uri === source.uri && serversMadeIn(uri, usage()) > 1 ? [] : shared.filter(areRivals);
  });
  if (pairs.length === 0) return [];
  const listed = checkSubjects([...subjects, ...listingsIn(usage())], settings, files).filter(isNamesake);
  return pairs
    .filter(([{ name }]) => !listed.some(({ message }) => message.includes(`"${name.value}"`)))
    .flatMap((pair) => checkSubjects([listOf(pair)], settings, files).filter(isNamesake));
}

function isNamesake({ rule }: Finding): boolean {
  return rule === duplicateToolName;
}

function namedIn(subjects: Subject[], uri: string): Named[] {
  // A file's own requests show which of its tools go together.
  const sends = subjects.some(({ role }) => role === "request");
  const isGathered = ({ library }: Via, { role, inProgram }: Subject): boolean =>
    OF_SERVERS.has(library) || (library === HOME_MADE.library && inProgram === true && role !== "fields" && !sends);
  const all = subjects.flatMap(({ via = HOME_MADE, ...subject }) =>
    (isGathered(via, subject) ? toolsIn(subject) : []).flatMap((tool): Named | [] => {
      const name = get(tool, "name");
      return name.kind === "string" && name.source.uri === uri ? { tool, name, via } : [];
    }),
  );
  return distinctBy(all, ({ name }) => placeKey(name));
}

/** In one file, the later tool comes first. */
function pairsOf(own: Named[], theirs: Named[]): [Named, Named][] {
  const byName = groupBy(theirs, ({ name }) => [name.value]);
  return own.flatMap((one) =>
    (byName.get(one.name.value) ?? [])
      .filter((other) => own !== theirs || other.name.start < one.name.start)
      .map((other): [Named, Named] => [one, other]),
  );
}

/** They are defined in the same way, say different things, and do not stand in for each other. */
function areRivals([one, other]: [Named, Named]): boolean {
  const [first, second] = [one, other].map(
    ({ tool }) => stringAt(tool, "description") ?? get(tool, "description").kind,
  );
  if (!OF_SERVERS.has(one.via.library) && ([first, second].includes("unknown") || areVariants(one, other)))
    return false;
  const isAlike = one.via.library === other.via.library && one.via.unlisted === other.via.unlisted;
  const mayTakeTurns = (one.via.optional && other.via.optional) || contains(other.tool, one.name);
  return (
    isAlike && (first !== second || first === "unknown") && !(mayTakeTurns && one.name.source === other.name.source)
  );
}

/** `edit.py` and `edit_relative.py` are two ways to do one thing, and so are two examples. Elsewhere than among tools, they may be anything. */
function areVariants(...pair: Named[]): boolean {
  const [stem = "", other = ""] = pair.map(({ name }) => name.source.uri.replace(/\.\w+$/, "")).sort();
  return stem !== other && (other.startsWith(stem) || stem.includes("/examples/") || !/tool|skill/i.test(stem + other));
}

/** Below the folder that they share, each has its own server, or lies deep down, or is the same file of another tree. */
function areApart(uri: string, other: string, usage: Usage): boolean {
  const paths = [uri, other].map((each) => each.split("/"));
  const [own = [], theirs = []] = paths;
  const depth = own.findIndex((part, index) => part !== theirs[index]) + 1;
  const hasServer = (path: string[]): boolean =>
    searchProduct(usage.files, SERVER_TEXT).some(
      (each) => `${each}/`.startsWith(`${path.slice(0, depth).join("/")}/`) && serversMadeIn(each, usage) > 0,
    );
  const isTwin = own.at(-1) === theirs.at(-1) && !/^(index|__init__|tools?|definition)\./.test(own.at(-1) ?? "");
  const isFar = paths.some(({ length }) => length > depth + 1) && !/tool/i.test(own[depth - 2] ?? "");
  return isTwin || isFar || paths.every(hasServer);
}

function serversMadeIn(uri: string, usage: Usage): number {
  const program = usage.programAt(uri);
  return (program ? moduleOf(program).places : []).filter(({ node }) => {
    const callee = node.kind === "call" ? node.callee : undefined;
    const maker = callee?.kind === "member" && isSubscript(callee) ? callee.object : callee;
    return maker && SERVER_MAKER.test(nameOf(maker) ?? "");
  }).length;
}

function listOf([one, other]: [Named, Named]): Subject {
  const value: Value = { kind: "array", ...spanOf(one.tool), derived: true, items: [other.tool, one.tool] };
  const condition = OF_SERVERS.has(one.via.library) ? "if one server has both" : "if one request has both";
  return { role: "tools", value, inProgram: true, via: { ...one.via, condition } };
}
