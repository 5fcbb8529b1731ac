import { belongsToTests } from "../../common/test-files";
import { nameOf } from "../../evaluator/children";
import type { CallNode } from "../../evaluator/syntax";
import { referencesOf } from "../../references/bindings";
import { importersOf } from "../../references/importers";
import type { ProgramNode } from "../../references/places";
import type { Subject } from "../../request/subject";
import { asWarning } from "../../rules/check";
import type { Finding } from "../../rules/finding";
import { invalidMessageCount } from "../../rules/messages/invalid-message-count";
import { retiredModel } from "../../rules/models/retired-model";
import { toolChoiceUnknownTool } from "../../rules/tool-choice/tool-choice-unknown-tool";
import { duplicateToolName } from "../../rules/tools/duplicate-tool-name";
import { get } from "../../values/access";
import { optionsOf } from "../../values/branches";
import type { Span } from "../../values/value";
import type { Usage } from "../usage";
import { hasAlteredClient, hasAlteredMode, hasMock, hasStandIn, isRedirected } from "./clients";
import { isLastResort, isSecondAttempt } from "./fallbacks";

const CONFIGURABLE = /^configurable_?(fields|alternatives)$/i;

interface Case {
  subject: Subject;
  /** Where the fault stands. */
  at: Span;
  /** The call of an SDK that sends it. */
  call: ProgramNode<CallNode> | undefined;
  usage: Usage;
}

/** A reason why the API may never see a fault. */
interface Doubt {
  /** The one rule that it concerns. */
  rule?: Finding["rule"];
  applies(of: Case): unknown;
  /** Completes "This holds". */
  condition: string;
}

/** The first that applies makes an error a warning. */
const DOUBTS: Doubt[] = [
  {
    // A set-up file, a plug-in or the environment may put a mock behind any client.
    applies: ({ subject, usage }) => belongsToTests((subject.call?.span ?? subject.value).source.uri, usage.files),
    condition: "unless the test keeps it from the API",
  },
  {
    applies: ({ subject }) => subject.call?.forSomeReleases,
    condition: "if the installed SDK meets the condition on its version",
  },
  { applies: ({ subject, usage }) => isRedirected(subject, usage), condition: "unless the code sends it elsewhere" },
  {
    applies: ({ subject, usage }) => hasAlteredMode(subject, usage),
    condition: "in the mode that the client was made with",
  },
  { applies: isConfigurable, condition: "unless the run's configuration replaces it" },
  {
    rule: retiredModel,
    applies: ({ at, subject, usage }) => isLastResort(at, subject, usage),
    condition: "when the code falls back on it",
  },
  { rule: invalidMessageCount, applies: isKeptElsewhere, condition: "unless other code changes it" },
  { rule: invalidMessageCount, applies: isHandedOn, condition: "unless other code changes it" },
  {
    rule: toolChoiceUnknownTool,
    applies: hasToolsOfLaterCell,
    condition: "once the later cell that sets the tools has run",
  },
  {
    applies: ({ call, usage }) => call && hasStandIn(call, usage),
    condition: "when a real client takes the place of the stand-in",
  },
  { applies: ({ call, usage }) => call && hasAlteredClient(call, usage), condition: "unless other code changes it" },
];

/** Weakens a finding by what the code around it shows and its values do not. Undefined when nothing is left of it. */
export function afterDoubts(finding: Finding, usageOf: () => Usage): Finding | undefined {
  const { rule, level, request, fault } = finding;
  if (!request?.subject.inProgram || level === "hint") return finding;
  const { subject } = request;
  if (rule === duplicateToolName && !subject.call && isSecondAttempt(finding, usageOf())) return undefined;
  if (level !== "error") return finding;
  const usage = usageOf();
  const call = subject.call?.sdk ? usage.callOf(subject) : undefined;
  if (call && hasMock(call, usage)) return undefined;
  const doubt = DOUBTS.find(
    (each) => (each.rule ?? rule) === rule && each.applies({ subject, at: fault.at, call, usage }),
  );
  return doubt ? asWarning(finding, doubt.condition) : finding;
}

/** A field, or a list in another file, may be filled in ways that are not followed, such as a setter. */
function isKeptElsewhere({ at: list, subject: { call }, usage }: Case): boolean {
  const owner = usage.chainAt(list).find(({ kind }) => kind !== "list" && kind !== "typed");
  return (
    (owner?.kind === "assign" && owner.target.kind === "member") || list.source.uri !== (call?.span ?? list).source.uri
  );
}

/** So may a variable's list that is used as a whole before the call: yielded, thrown, or given to reflection. */
function isHandedOn({ at: list, call, usage }: Case): boolean {
  const owner = usage.chainAt(list).find(({ kind }) => kind !== "list" && kind !== "typed");
  const program = usage.programOf(list.source);
  if (!program || owner?.kind !== "assign" || owner.target.kind !== "name") return false;
  return referencesOf(program)
    .bindingOf(owner.target)
    .reads.some(
      ({ node, parent }) =>
        node.end <= (call?.node.start ?? 0) && !(parent.kind === "member" && parent.key.kind === "constant"),
    );
}

/** A notebook reuses its names, and a function may be meant for the tools of its own part. */
function hasToolsOfLaterCell({ subject: { call, value } }: Case): boolean {
  if (!call?.span.source.uri.endsWith(".ipynb")) return false;
  return optionsOf(value)
    .flatMap((body) => optionsOf(get(body, "tools")))
    .some((tools) => tools.start > value.end);
}

/** LangChain lets each run replace a model, or any of its fields, once the file or an importer has allowed that. */
function isConfigurable({ subject, usage }: Case): boolean {
  if (!subject.via?.library.startsWith("langchain") || subject.role !== "request") return false;
  const own = usage.programOf(usage.file);
  const programs = own ? [own, ...importersOf(own, usage.files).found.map(({ program }) => program)] : [];
  return programs.some((each) => referencesOf(each).nodes.some((node) => CONFIGURABLE.test(nameOf(node) ?? "")));
}
