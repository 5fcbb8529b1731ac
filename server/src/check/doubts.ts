import { belongsToTests } from "../common/test-files";
import { nameOf, type SyntaxNode } from "../evaluator/children";
import { type CallNode, CONSTRUCTOR } from "../evaluator/syntax";
import { chainOf, referencesOf } from "../references/bindings";
import { definitionOf, libraryNameOf } from "../references/definitions";
import { descendantsOf } from "../references/expressions";
import { importersOf } from "../references/importers";
import type { Place } from "../references/places";
import type { Subject } from "../request/subject";
import { modelValueOf } from "../request/target";
import { asWarning, unlessChanged } from "../rules/check";
import type { Finding } from "../rules/finding";
import { invalidMessageCount } from "../rules/messages/invalid-message-count";
import { retiredModel } from "../rules/models/retired-model";
import { toolChoiceUnknownTool } from "../rules/tool-choice/tool-choice-unknown-tool";
import { duplicateToolName } from "../rules/tools/duplicate-tool-name";
import { get } from "../values/access";
import { optionsOf } from "../values/branches";
import type { Span } from "../values/value";
import type { Usage } from "./usage";

const API_PART = /^(beta|(Async)?messages|batches)$/i;
const MAKES_MOCK = /^(Magic|Async|NonCallable(Magic)?)?Mock$|^(create_autospec|mock|mockDeep|createStubInstance)$/;
const CONFIGURABLE = /^configurable_?(fields|alternatives)$/i;

/** Weakens a finding by what the code around it shows and its values do not. Undefined when nothing is left of it. */
export function afterDoubts(finding: Finding, usage: () => Usage): Finding | undefined {
  const { rule, level, request, fault } = finding;
  if (!request?.subject.inProgram || level === "hint") return finding;
  const { subject } = request;
  if (rule === duplicateToolName && !subject.call && isSecondAttempt(finding, usage())) return undefined;
  if (level !== "error") return finding;
  const call = subject.call?.sdk && usage().callOf(subject);
  const maker = call && makerOfClient(call, usage());
  if (maker && MAKES_MOCK.test(libraryNameOf(maker)?.split(".").at(-1) ?? "")) return undefined;
  // A set-up file, a plug-in or the environment may put a mock behind any client.
  if (belongsToTests((subject.call?.span ?? subject.value).source.uri, usage().files))
    return asWarning(finding, "unless the test keeps it from the API");
  if (subject.via?.library.startsWith("langchain") && subject.role === "request" && isConfigurable(usage()))
    return asWarning(finding, "unless the run's configuration replaces it");
  if (rule === retiredModel && isLastResort(fault.at, subject, usage()))
    return asWarning(finding, "when the code falls back on it");
  if (rule === invalidMessageCount && isKeptElsewhere(fault.at, subject, usage())) return unlessChanged(finding);
  if (rule === toolChoiceUnknownTool && hasToolsOfLaterCell(subject))
    return asWarning(finding, "once the later cell that sets the tools has run");
  return call && maker && hasAlteredClient(call, maker) ? unlessChanged(finding) : finding;
}

/** Whether a request is only made when another has failed. */
export function isFallback(id: Span, subject: Subject, usage: Usage): boolean {
  const call = usage.callOf(subject);
  const [aroundId, aroundCall] = [chainAt(id, usage), call ? chainOf(call) : []];
  const [item, list] = aroundId;
  const isLaterItem = list?.kind === "list" && list.items[0] !== item;
  return (
    aroundId.some((node) => /fall_?back/i.test(labelOf(node) ?? "")) ||
    [aroundId, aroundCall].some((chain) => handledBy(chain).length > 0) ||
    (isLaterItem && isTriedUntilItWorks(aroundCall))
  );
}

/** A program works as long as it does not fall back on its retired model. */
function isLastResort(id: Span, subject: Subject, usage: Usage): boolean {
  const options = optionsOf(modelValueOf(subject, subject.value));
  // The API looks at the other models that a request names before it needs them.
  if (!options.some(({ start }) => start === id.start)) return false;
  return options.some(({ kind }) => kind === "unknown") || isFallback(id, subject, usage);
}

/** A field, or a list in another file, may be filled in ways that are not followed, such as a bound method or a setter. */
function isKeptElsewhere(list: Span, { call }: Subject, usage: Usage): boolean {
  const owner = chainAt(list, usage).find(({ kind }) => kind !== "list" && kind !== "typed");
  return (
    (owner?.kind === "assign" && owner.target.kind === "member") || list.source.uri !== (call?.span ?? list).source.uri
  );
}

/** A notebook reuses its names, and a function may be meant for the tools of its own part. */
function hasToolsOfLaterCell({ call, value }: Subject): boolean {
  if (!call?.span.source.uri.endsWith(".ipynb")) return false;
  return optionsOf(value)
    .flatMap((body) => optionsOf(get(body, "tools")))
    .some((tools) => tools.start > value.end);
}

/** A handler declares the tool that its `try` could not. */
function isSecondAttempt({ fault: { at, related = [] } }: Finding, usage: Usage): boolean {
  const bodies = handledBy(chainAt(at, usage));
  return related.some((first) => chainAt(first.at, usage).some((node) => bodies.includes(node)));
}

/** LangChain lets each run replace a model, or any of its fields, once the file or an importer has allowed that. */
function isConfigurable(usage: Usage): boolean {
  const own = usage.programOf(usage.file);
  const programs = own ? [own, ...importersOf(own, usage.files).found.map(({ program }) => program)] : [];
  return programs.some((each) => referencesOf(each).nodes.some((node) => CONFIGURABLE.test(nameOf(node) ?? "")));
}

/** The class or function that a call's client comes from. */
function makerOfClient({ program, node }: Place<CallNode>, { files }: Usage): Place {
  const made = definitionOf({ program, node: ownerOf(node.callee) }, files);
  return made.node.kind === "call" ? definitionOf({ ...made, node: made.node.callee }, files) : made;
}

/** The client is of a subclass with methods of its own, or the file patches it or gives it another address. */
function hasAlteredClient({ program, node: { callee } }: Place<CallNode>, { node: type }: Place): boolean {
  if (type.kind === "class" && [...type.methods.keys()].some((name) => name !== CONSTRUCTOR)) return true;
  const owner = ownerOf(callee);
  return referencesOf(program).nodes.some((node) => {
    if (node.kind === "call" && /\bmock\.patch\b/.test(libraryNameOf({ program, node: node.callee }) ?? ""))
      return node.args.flatMap(descendantsOf).some((each) => /anthropic|messages/i.test(nameOf(each) ?? ""));
    if (node.kind !== "assign" || node.target.kind !== "member") return false;
    const key = nameOf(node.target) ?? "";
    if (/^(base_?url|messages)$/i.test(key)) return nameOf(node.target.object) === nameOf(owner);
    return key === "ANTHROPIC_BASE_URL" || (key === nameOf(callee) && API_PART.test(nameOf(node.target.object) ?? ""));
  });
}

/** The `client` of `client.beta.messages.create`. */
function ownerOf(node: SyntaxNode): SyntaxNode {
  const isInside = node.kind === "member" && [node, node.object].some((each) => API_PART.test(nameOf(each) ?? ""));
  return isInside ? ownerOf(node.object) : node;
}

function chainAt(span: Span, usage: Usage): SyntaxNode[] {
  const place = usage.placeAt(span);
  return place ? chainOf(place) : [];
}

/** The name under which a node takes the values inside it. */
function labelOf(node: SyntaxNode): string | undefined {
  if (node.kind === "assign") return node.value.kind === "function" ? undefined : nameOf(node.target);
  return node.kind === "entry" ? nameOf(node.key) : node.kind === "call" ? nameOf(node.callee) : undefined;
}

/** The bodies of each `try` in whose handler a node stands. */
function handledBy(chain: SyntaxNode[]): SyntaxNode[] {
  return chain.flatMap((node, index) => (node.kind === "try" && node.handler === chain[index - 1] ? node.body : []));
}

/** Inside a loop, a `try` that leaves the loop once its call succeeds. */
function isTriedUntilItWorks(chain: SyntaxNode[]): boolean {
  const loop = chain.findIndex(({ kind }) => kind === "each" || kind === "loop");
  const leaves = ({ kind }: SyntaxNode): boolean => kind === "return" || kind === "break";
  return chain.slice(0, Math.max(loop, 0)).some((node) => node.kind === "try" && descendantsOf(node).some(leaves));
}
