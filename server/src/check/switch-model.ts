import { spellModelId } from "../catalog/model-ids";
import { MODEL_FIELDS, SAMPLING_FIELDS } from "../catalog/models";
import { fileNameOf } from "../common/text";
import { nameOf, type SyntaxNode } from "../evaluator/children";
import type { Program } from "../evaluator/syntax";
import { chainOf, referencesOf } from "../references/bindings";
import { descendantsOf } from "../references/expressions";
import { importersOf } from "../references/importers";
import type { ProgramNode } from "../references/places";
import { requestOf } from "../request/request";
import type { Subject } from "../request/subject";
import { modelValueOf, type Target } from "../request/target";
import { checkSubjects } from "../rules/check";
import type { Finding } from "../rules/finding";
import { withLevels } from "../rules/levels";
import type { Alteration } from "../rules/rule";
import { get, isUncertain, isUnset, itemsOf, stringAt } from "../values/access";
import { optionsOf } from "../values/branches";
import { replace } from "../values/edit";
import type { Span, Value } from "../values/value";
import { type Analysis, analyse } from "./analysis";
import { isFallback } from "./doubts/fallbacks";
import { canBeFixed, fixAll } from "./fix-all";
import { objectionTo, type Proposal } from "./gate";
import { handlersOf } from "./gate/handlers";
import { invariantOf } from "./gate/invariant";
import { wordsFor } from "./gate/other-users";
import { mentionOf } from "./gate/reply";
import { type Allowed, type Fixed, requestsIn, withFixes } from "./passes";
import { spell } from "./spell";
import type { Usage } from "./usage";

export interface Switched extends Fixed {
  /** The requests that keep their model, in the fixed text, and why. */
  left: { at: Span; reason: string }[];
}

/** The least that the API allows as a thinking budget. */
const ROOM_TO_THINK = 1024;

/**
 * Fixes a file that is checked against another model. A request either gets that model's id and all that it needs, or
 * is left as it is. A safe fix never changes the model, and so mends only what is wrong today.
 */
export function fixForModel(switched: Analysis, allowed: Allowed): Switched {
  const { file, project } = switched;
  const { switchTo, ...settings } = project.settings;
  if (switchTo === undefined || !canBeFixed(switched)) return { ...fixAll(switched, allowed), left: [] };
  const start = analyse(file, { ...project, settings });
  const { fixed, reasons } =
    allowed === "safe" ? { fixed: fixAll(start, allowed), reasons: [] } : switchAll(start, switchTo);
  const analysis = fixed.applied.length > 0 ? analyse(fixed.analysis.file, project) : switched;
  const requests = requestsIn(analysis);
  const left = [...reasons]
    .sort(([first], [second]) => first - second)
    .flatMap(([index, reason]) => {
      const subject = requests[index];
      return subject ? { at: subject.call?.span ?? subject.value, reason } : [];
    });
  return { analysis, applied: fixed.applied, left };
}

/** A request that cannot move may hold back those that share its id, so this starts again until no more drop out. */
function switchAll(start: Analysis, id: string): { fixed: Fixed; reasons: Map<number, string> } {
  const requests = requestsIn(start);
  const moving = new Map(
    requests.flatMap((subject, index) => (needsSwitch(subject, id, start) ? [[index, subject] as const] : [])),
  );
  const reasons = new Map<number, string>();
  for (;;) {
    const known = reasons.size;
    const switches = new Set(moving.values());
    const proposals = new Map<number, Proposal>();
    const leave = (index: number, reason: string): unknown => reasons.set(index, reason) && moving.delete(index);
    const staysWith = (other: Subject, { value }: Subject): boolean =>
      !switches.has(other) && stringAt(other.value, "model") === stringAt(value, "model");
    for (const [index, subject] of moving) {
      const counted = subject.call?.endpoint === "count_tokens" && requests.some((other) => staysWith(other, subject));
      const proposal = counted ? "it may count for a request that stays" : proposalFor(subject, id, switches, start);
      if (typeof proposal === "string") leave(index, proposal);
      else proposals.set(proposal.changes[0]?.edits[0]?.start ?? 0, proposal);
    }
    if (reasons.size > known) continue;
    const unchanged: Fixed = { analysis: start, applied: [] };
    const renamed = (proposals.size > 0 && withFixes(unchanged, [...proposals.values()])) || unchanged;
    const { analysis, applied } = fixAll(renamed.analysis, "unsafe", (_, request) => !reasons.has(request));
    const after = requestsIn(analysis);
    for (const [index, subject] of moving) {
      const before = new Set(problemsOf(subject, start).map(({ rule }) => rule));
      const problem = problemsOf(after[index] ?? subject, analysis).find(
        ({ level, rule }) => level === "error" || !before.has(rule),
      );
      if (problem) leave(index, `${problem.rule.id} has to be mended by hand`);
    }
    if (reasons.size === known) return { fixed: { analysis, applied: [...renamed.applied, ...applied] }, reasons };
  }
}

function needsSwitch(subject: Subject, id: string, analysis: Analysis): boolean {
  const { model, models, otherMaker } = targetOf(subject, subject.value, analysis);
  return !otherMaker && model !== models.find(id);
}

/** The change of the id, or why there is none. */
function proposalFor(subject: Subject, id: string, switches: Set<Subject>, analysis: Analysis): Proposal | string {
  const usage = analysis.usage();
  const body = invariantOf(subject.value, [], usage);
  const written = modelValueOf(subject, body);
  if (written.kind !== "string") return "its model is not one fixed id";
  if (isFallback(written, subject, usage)) return "it is the fallback for another model";
  if (requestsIn(analysis).some((other) => areCompared(subject, other, usage)))
    return "it may be compared with another request for the same messages";
  const unknown = MODEL_FIELDS.find((key) => isUncertain(get(body, key)));
  if (unknown) return `code decides its "${unknown}"`;
  const target = targetOf(subject, body, analysis);
  if (target.platform === "foundry") return "its model is the name of a deployment";
  const model = target.models.find(id);
  if (!model?.fallbackTargets && !isUnset(get(body, "fallbacks"))) return "its fallbacks may not suit the new model";
  const spelt = model ? spellModelId(model, target.platform, written.value) : id;
  const edits = [replace(written, spelt)];
  const changes = spell(edits);
  if (!changes?.length) return "its model is worked out by code";
  const proposal: Proposal = { title: `Switch to ${spelt}`, safety: "unsafe", edits, changes, switches };
  const objection = objectionTo(proposal, analysis);
  if (objection) return `its id cannot be changed unattended (${objection})`;
  const { uri } = analysis.file;
  const program = usage.programOf(analysis.file);
  const ids = requestsIn(analysis).map((each) => modelValueOf(each, each.value));
  const mention = program && mentionOf(written.value, program, ids);
  if (mention) return `${wordsFor(mention, uri)} also names ${written.value}`;
  if (isProbe(subject, usage)) return "it may be there to fail, as only its error is used";
  const reader = handlerOf("model", subject, analysis);
  if (reader) return `${reader} reads the reply's model`;
  const prefiller = program && model?.prefill === false && prefillerOf(body, program, usage);
  if (prefiller) return `${prefiller} may pass a prefill`;
  const pricing = program && pricingIn(program);
  if (pricing) return `${wordsFor(pricing, uri)} may hold its model's prices`;
  const isNewStyle = model?.thinksByDefault && !target.model?.thinksByDefault;
  const thinking = get(body, "thinking");
  const hidesThoughts = isNewStyle && !isUnset(thinking) && isUnset(get(thinking, "display"));
  const thoughtReader = hidesThoughts && handlerOf("thinking", subject, analysis);
  if (thoughtReader) return `${spelt} leaves out the text of its thinking, which ${thoughtReader} may read`;
  const obstacle = isNewStyle && isUnset(thinking) ? obstacleToThinking(subject, analysis) : undefined;
  return obstacle ? `${spelt} thinks first, and ${obstacle}` : proposal;
}

/** Two requests ask the same of different models or settings, and a switch may make them alike. */
function areCompared(first: Subject, second: Subject, usage: Usage): boolean {
  const textOf = ({ source, start, end }: Span): string => source.text.slice(start, end).replace(/\s/g, "");
  const differIn = (key: string): boolean => textOf(get(first.value, key)) !== textOf(get(second.value, key));
  const isInBoth = (key: string): boolean => [first, second].every(({ value }) => get(value, key).kind === "number");
  return (
    first.call?.endpoint === second.call?.endpoint &&
    !differIn("messages") &&
    ["model", "thinking", ...SAMPLING_FIELDS.filter(isInBoth)].some(differIn) &&
    !isFallback(modelValueOf(second, second.value), second, usage)
  );
}

/** A call in a `try` whose reply nothing looks at. */
function isProbe(subject: Subject, usage: Usage): boolean {
  const call = usage.callOf(subject);
  if (!call || !chainOf(call).some((node) => node.kind === "try" && node.handler)) return false;
  return usage.usersOf(call, []).readers.length === 0;
}

/** Arithmetic that turns tokens into a cost. */
function pricingIn(program: Program): ProgramNode | undefined {
  const node = referencesOf(program).nodes.find((each) => {
    if (each.kind !== "assign" && (each.kind !== "binary" || each.operator !== "*")) return false;
    const parts = each.kind === "binary" || each.value.kind === "binary" ? descendantsOf(each) : [];
    return [/token/i, /cost|price|pricing/i].every((word) => parts.some((part) => word.test(nameOf(part) ?? "")));
  });
  return node && { program, node };
}

/** An importer that writes a conversation which ends with the assistant's turn, and may pass it to this request. */
function prefillerOf(body: Value, program: Program, { files }: Usage): string | undefined {
  const messages = get(body, "messages");
  if (!isUncertain(itemsOf(messages).at(-1) ?? messages)) return undefined;
  const isPrefilled = (node: SyntaxNode): boolean => {
    const last = node.kind === "list" ? node.items.at(-1) : undefined;
    return last?.kind === "object" && last.entries.some(({ value }) => nameOf(value) === "assistant");
  };
  const importer = importersOf(program, files).found.find((each) => referencesOf(each.program).nodes.some(isPrefilled));
  return importer && fileNameOf(importer.program.source.uri);
}

/** Thinking takes a block at the start of the reply, and some of its tokens. */
function obstacleToThinking(subject: Subject, analysis: Analysis): string | undefined {
  const limit = get(subject.value, "max_tokens");
  const limits = optionsOf(limit);
  if (limits.some((each) => !isUnset(each) && (each.kind !== "number" || each.value < ROOM_TO_THINK)))
    return '"max_tokens" may leave no room for that';
  const reader = handlerOf("blocks", subject, analysis);
  return reader && `${reader} may take the reply's blocks without a look at their type`;
}

function handlerOf(part: Alteration["part"], subject: Subject, { usage, file }: Analysis): string | undefined {
  const call = usage().callOf(subject);
  const [reader] = call ? handlersOf(part, { ...call, subjects: [subject] }, usage()) : [];
  return reader && wordsFor(reader, file.uri);
}

function targetOf(subject: Subject, body: Value, { project }: Analysis): Target {
  return requestOf(subject, body, project.settings, project.files).target;
}

function problemsOf(subject: Subject, { project: { settings, files } }: Analysis): Finding[] {
  return withLevels(checkSubjects([subject], settings, files), settings).filter(({ level }) => level !== "hint");
}
