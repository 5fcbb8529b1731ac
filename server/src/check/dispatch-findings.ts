import { findToolType, toolTypes } from "../catalog/tool-types";
import { distinctBy } from "../common/grouping";
import { nameOf } from "../evaluator/children";
import type { Program } from "../evaluator/syntax";
import { programOf } from "../readers";
import { referencesOf } from "../references/bindings";
import type { Dispatch } from "../references/dispatch";
import type { Label, Match } from "../references/dispatch/matches";
import { failingMatch } from "../references/dispatch/misses";
import { importersOf, snapshotOf } from "../references/importers";
import type { ProgramNode } from "../references/places";
import { type Request, requestOf } from "../request/request";
import type { Subject } from "../request/subject";
import { UNDECLARED_HANDLED_TOOL, UNHANDLED_TOOL } from "../rules/dispatchers";
import { type Finding, findingOf } from "../rules/finding";
import type { Fix } from "../rules/rule";
import { nearMiss, quote, quoteList } from "../rules/wording";
import { get, isUnset, itemsOf, propertyOf, stringAt } from "../values/access";
import { branchesOf } from "../values/branches";
import { replace } from "../values/edit";
import type { Files } from "../values/reading";
import type { Span } from "../values/value";
import { dispatchesOf, type Read, spanOfPlace } from "./dispatch";

const MOST_NAMED = 6;
const FIELDS = ["tools", "tool_choice", "mcp_servers", "thread"];

/** A request in all its branches, and the code that takes its reply. */
interface Loop {
  requests: Request[];
  dispatch: Dispatch;
}

/**
 * Where the tools and the code that runs them disagree. A name is followed through this file and its imports.
 * `files.search` is used only to make sure of a finding.
 */
export function dispatchFindings(read: Read, files: Files): Finding[] {
  const sent = read.subjects.filter(({ call, inProgram, value }) => call && inProgram && !isUnset(get(value, "tools")));
  const requests = new Map(sent.map((subject) => [subject, branchRequests(subject, read)]));
  if (![...requests.values()].flat().some(({ tools }) => tools.some(({ name }) => name))) return [];
  const dispatches = dispatchesOf(read, sent, snapshotOf({ ...files, search: () => [read.file.uri] }, read.file));
  const loops = [...dispatches].map(([subject, dispatch]) => ({ requests: requests.get(subject) ?? [], dispatch }));
  const found = loops.flatMap((loop) => [...undeclared(loop, loops, read, files), ...unhandled(loop, read)]);
  return distinctBy(found, ({ start, message }) => `${start} ${message}`);
}

/** The other fields are left out, since their alternatives would only multiply the branches. */
function branchRequests(subject: Subject, { project }: Read): Request[] {
  const { value } = subject;
  const part =
    value.kind === "object"
      ? { ...value, properties: value.properties.filter(({ key }) => FIELDS.includes(key)) }
      : value;
  return branchesOf(part).map((branch) => requestOf(subject, branch.value, project.settings, project.files));
}

function undeclared({ dispatch }: Loop, loops: Loop[], read: Read, files: Files): Finding[] {
  return dispatch.matches.flatMap((match) => {
    const sharing = loops.filter((loop) => loop.dispatch.matches.some(({ test }) => test.node === match.test.node));
    const requests = sharing.flatMap((loop) => loop.requests);
    if (!requests.every(hasKnownNames) || !isDispatcher(match)) return [];
    const declared = [...new Set(requests.flatMap(({ tools }) => tools.flatMap(({ name }) => name ?? [])))];
    const strays = match.labels.filter(({ name }) => name !== "" && !declared.includes(name));
    if (strays.length === 0) return [];
    read.usage().restsOnAllCode = true;
    const programs = programsOf(requests, dispatch, read);
    return strays
      .filter((label) => !isBuiltIn(label.name) && !hasOtherUse(label.name, programs) && !isShared(match, read, files))
      .map((label) => strayFinding(label, declared, dispatch, read));
  });
}

function strayFinding({ name, literal, use }: Label, declared: string[], dispatch: Dispatch, read: Read): Finding {
  const meant = nearMiss(name, declared);
  const known = declared.length > MOST_NAMED ? "a declared tool's name" : quoteList(declared);
  const at = spanOfPlace(use);
  const isHere = at.source.uri === read.file.uri;
  const value = { kind: "string", value: name, ...spanOfPlace(literal) } as const;
  const fixes = (): Fix[] =>
    meant && /["']/.test(value.source.text.charAt(value.start))
      ? [{ title: `Change to ${quote(meant)}`, safety: "manual", edits: [replace(value, meant)] }]
      : [];
  return findingOf(UNDECLARED_HANDLED_TOOL, {
    at: isHere ? at : handover(dispatch, read),
    message: `No tool is called ${quote(name)}, so the code that handles it never runs. Use ${meant ? quote(meant) : known}, or declare the tool.`,
    related: isHere ? [] : [{ at, message: "The name is handled here." }],
    fixes,
  });
}

function unhandled({ requests, dispatch }: Loop, read: Read): Finding[] {
  const handled = new Set(dispatch.matches.flatMap(({ labels }) => labels.map(({ name }) => name)));
  const missing = requests
    .filter(mayCallAny)
    .flatMap(({ tools }) => tools)
    .filter(({ type, name }) => type === "custom" && name !== undefined && !handled.has(name));
  const dispatchers = missing.length > 0 && !dispatch.isOpen ? dispatch.matches.filter(isDispatcher) : [];
  read.usage().restsOnAllCode ||= dispatchers.length > 0;
  const failing = failingMatch(dispatchers);
  if (!failing) return [];
  const subject = spanOfPlace(writtenSubject(failing));
  const isHere = subject.source.uri === read.file.uri;
  return missing.map(({ name = "", value }) =>
    findingOf(UNHANDLED_TOOL, {
      at: isHere ? subject : handover(dispatch, read),
      message: `The tool ${quote(name)} is declared, but this code has no handler for it. Add one, or remove the tool.`,
      related: [
        ...(isHere ? [] : [{ at: subject, message: "The handler is picked here." }]),
        { at: get(value, "name"), message: "The tool is declared here." },
      ],
    }),
  );
}

/** A server tool, a toolset and an MCP server bring names of their own. */
function hasKnownNames({ subject, toolList, tools, root }: Request): boolean {
  const isOwn = tools.every(({ name, type }) => name && findToolType(type)?.runsOn !== "server");
  const isEmptied = itemsOf(toolList.value).length === 0;
  return toolList.complete && isOwn && !isEmptied && !subject.mayChange && !propertyOf(root, "mcp_servers");
}

function mayCallAny({ subject, root }: Request): boolean {
  const choice = get(root, "tool_choice");
  return !subject.mayChange && (isUnset(choice) || ["auto", "any"].includes(stringAt(choice, "type") ?? ""));
}

/** The flow takes a tuple's items, and all fields with one name, for each other. What is matched must read as a name. */
function isDispatcher(match: Match): boolean {
  return /name|tool|^(fn|func)/i.test(nameOf(writtenSubject(match).node) ?? "name");
}

/** A reader keeps the subject of a `switch` in a variable of its own. */
function writtenSubject({ subject }: Match): ProgramNode {
  const { program, node } = subject;
  const [write] = node.kind === "name" && node.name.startsWith("*") ? referencesOf(program).bindingOf(node).writes : [];
  return write?.parent.kind === "assign" ? { program, node: write.parent.value } : subject;
}

/** Code often knows a built-in tool by its names in all versions. */
function isBuiltIn(name: string): boolean {
  return toolTypes().some((type) => type.name === name);
}

function programsOf(requests: Request[], { names }: Dispatch, read: Read): Set<Program | undefined> {
  const sources = new Set(requests.flatMap(({ tools }) => tools.map(({ value }) => value.source)));
  const others = [...sources].filter(({ uri }) => uri !== read.file.uri).map((file) => programOf(file));
  return new Set([programOf(read.file), ...others, ...names.map(({ program }) => program)]);
}

/** It is the name of a tool that is left out of the list, or code hands it to the dispatcher itself. */
function hasOtherUse(name: string, programs: Set<Program | undefined>): boolean {
  return [...programs].some((program) => {
    const references = program && referencesOf(program);
    return references?.nodes.some((node) => {
      const [parent] = node.kind === "constant" && node.value === name ? references.parentsOf(node) : [];
      if (parent?.kind === "call") return parent.args[0] === node && nameOf(parent.callee) !== "set";
      const isName = parent?.kind === "entry" && parent.value === node && /name|tool/i.test(nameOf(parent.key) ?? "");
      const [holder] = isName ? references.parentsOf(parent) : [];
      const isChoice = (entry: typeof node): boolean => entry.kind === "entry" && nameOf(entry.value) === "tool";
      return holder?.kind === "object" && !holder.entries.some(isChoice);
    });
  });
}

/** Another file may send the dispatcher the calls of other tools. */
function isShared({ test: { program } }: Match, { file }: Read, files: Files): boolean {
  if (program.source.uri === file.uri) return false;
  const { found, incomplete } = importersOf(program, files);
  return incomplete || found.some((importer) => importer.program.source.uri !== file.uri);
}

/** Where this file lets go of the name, or else its first request. */
function handover({ names }: Dispatch, { file, subjects }: Read): Span {
  const own = names.filter(({ program }) => program.source.uri === file.uri);
  const passed =
    own.findLast(({ program, node }) => referencesOf(program).parentsOf(node)[0]?.kind === "call") ?? own[0];
  const calls = subjects.flatMap(({ call, value }) => [call?.span, value.slot, value]);
  return passed ? spanOfPlace(passed) : (calls.find((span) => span?.source.uri === file.uri) as Span);
}
