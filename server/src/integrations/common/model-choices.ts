import { modelTable } from "../../catalog/models";
import { nameOf } from "../../evaluator/children";
import { isTarget, type Module, type Place } from "../../evaluator/slice/places";
import type { CallNode, ListNode, ObjectNode } from "../../evaluator/syntax";
import { choiceAround, holderOf, holdersAround, speaksToClaude, usesOf } from "./literals";
import { entryNamed, keysOf } from "./shapes";

const CHOOSES = /model|llm|default|fallback/i;
/** The keys of a table with a model for each provider or each size. */
const ROW = /^(anthropic|claude|bedrock|vertex|opus|sonnet|haiku)([_-]?(api|ai))?$/i;
const FAMILY = /^(claude_?)?(\d_?)*(opus|sonnet|haiku)[\d_]*$/i;
const MAKES = /model|llm|provider|client|agent|chat|anthropic|claude|default|config$/i;
const ASKS =
  /^_?(is|has|supports?|starts|ends|includes|match|test|replace|index|normali[sz]e)|^set_?(data|attr|tag)|supports|info|tokens|encod|hint/i;
/** What is kept about models that the program only knows of. */
const CATALOGUE =
  /pric|cost(?!_?(opt|eff|sav))|known|supported|available|deprecated|retired|legacy|catalog|prefix|pattern|example|placeholder/i;
const FACT = /pric|cost|context_?(window|length)|label|display|^(title|usage)$|per_?m|supports|capabilit/i;
/** They sell Claude under ids and dates of their own. */
const RESELLER =
  /openrouter|copilot|vscode|gateway|cursor|opencode|poe\b|requesty|unbound|databricks|snowflake|cortex|venice|azure|foundry/i;
const SETTING = /prompt|system|instruction|tool|temperature|default/i;
/** A list that a model is picked from, or whose models are tried in turn. */
const CHOICES =
  /^_*((available|allowed|default|llm|chat|ai|anthropic|claude)_?)*models?(_?(id|name)s|_?list)?$|choices$|options$|fallback|_?to_?try$/i;
const PICKS = /^(choice|selectbox|select|radio|dropdown)$/i;
/** A longer list is of all the models that the program knows. */
const MAX_CHOICES = 12;
const MAX_OWN_CHOICES = 4;
const OTHER_CALL = /^(completions|responses)$/;

/** Whether an id stands where a model is chosen: a setting, a default, a flag, a table of providers or a list of choices. */
export function choosesModel(id: Place): boolean {
  return isChosen(id) && !isElsewhere(id) && !servesOthers(id.scope.unit.module);
}

function isChosen(literal: Place): boolean {
  const place = choiceAround(literal);
  const { parent } = place;
  const owner = literal.parent?.node;
  if (owner?.kind === "binary" && place !== literal && owner.right === literal.node) return true;
  if (parent?.node.kind === "call") return isChosenBy(parent as Place<CallNode>);
  if (parent?.node.kind === "list") return isListOfChoices(parent as Place<ListNode>);
  const holder = holderOf(place);
  const table = parent?.node.kind === "entry" ? (parent.parent as Place<ObjectNode>) : undefined;
  if (holder === undefined || (table && !/default/i.test(holder) && isCatalogueRow(table, holder))) return false;
  if (CHOOSES.test(holder) || ROW.test(holder)) return true;
  if (/^(id|name|value|family|version)$/.test(holder)) return false;
  const isInTable = table !== undefined && (CHOOSES.test(holderOf(choiceAround(table)) ?? "") || isPreset(table));
  // A name with a version, such as `CLAUDE_3_OPUS`, only stands for its id, which may be retired but must exist.
  if (!/\d/.test(holder)) return isInTable || (!table && FAMILY.test(holder));
  return (
    (isInTable || FAMILY.test(holder)) &&
    !holder.includes("-") &&
    isInvented(nameOf(literal.node)?.replace(/^anthropic[:/]/, "") ?? "")
  );
}

/** A model for each task, as a row of a table of models or of providers. */
function isPreset(row: Place<ObjectNode>): boolean {
  const hasOnlyIds = row.node.entries.every(({ value }) => nameOf(value)?.includes("claude-"));
  const titles = row.parent?.node.kind === "entry" ? holdersAround(row) : [];
  return hasOnlyIds && titles.some((title) => CHOOSES.test(title) || ROW.test(title));
}

function isListOfChoices(list: Place<ListNode>): boolean {
  const texts = list.node.items.map(nameOf);
  const isLong =
    texts.length > MAX_CHOICES || texts.filter((text) => text?.includes("claude-")).length > MAX_OWN_CHOICES;
  // A row of a table has a label beside its id.
  if (isLong || texts.some((text) => text?.includes(" "))) return false;
  const place = choiceAround(list);
  const { parent } = place;
  if (parent?.node.kind === "call") return PICKS.test(nameOf(parent.node.callee) ?? "");
  const holder = holderOf(place) ?? "";
  const table = parent?.node.kind === "entry" ? parent.parent : undefined;
  const title = (table && holderOf(choiceAround(table))) ?? "";
  // Among the facts about a provider, it names the models that the provider has.
  if (ROW.test(title) && /^models$/i.test(holder)) return false;
  const isRow = table !== undefined && (ROW.test(holder) || CHOICES.test(title));
  const reads = usesOf(list).filter((use) => !isTarget(use));
  const isOnlyAsked = reads.length > 0 && reads.every(isMembershipTest);
  return (CHOICES.test(holder) || isRow) && !isOnlyAsked;
}

/** `model in list` and `list.includes(model)` */
function isMembershipTest({ parent }: Place): boolean {
  const node = parent?.node;
  return node?.kind === "binary" ? /in$/.test(node.operator) : ASKS.test((node && nameOf(node)) ?? "");
}

/** It ends as only the API's ids do, and is none of them. */
function isInvented(id: string): boolean {
  return /^claude-.*(\d{8}|latest)$/.test(id) && !modelTable().find(id);
}

/** `getenv("MODEL", id)`, `option("--model", "…", id)`, `new Provider(key, id)` and `model = Field(id)`. */
function isChosenBy(call: Place<CallNode>): boolean {
  const { callee, args } = call.node;
  const name = nameOf(callee) ?? "";
  if (ASKS.test(name)) return false;
  const isNamed = args.some((arg) => arg.kind === "constant" && /model/i.test(String(arg.value)));
  return isNamed || MAKES.test(name) || isChosen(call);
}

/** It holds facts about a model, or is one of a list of Claude's models, and has no settings. */
function isCatalogueRow({ node, parent }: Place<ObjectNode>, key: string): boolean {
  const keys = keysOf(node);
  const isUnderId = parent?.node.kind === "entry" && /claude.*\d/.test(nameOf(parent.node.key) ?? "");
  const rows = parent?.node.kind === "list" ? parent.node.items : [];
  const ids = rows.flatMap((row) => (row.kind === "object" && entryNamed(row, key)) || []).map(nameOf);
  const isListed = ids.filter((id) => id?.includes("claude")).length > 1;
  return isUnderId || ((isListed || keys.some((each) => FACT.test(each))) && !keys.some((each) => SETTING.test(each)));
}

/** It is part of a catalogue, or is meant for a reseller or for a call in OpenAI's format. */
function isElsewhere(literal: Place): boolean {
  const isDefault = /default/i.test(holderOf(choiceAround(literal)) ?? "");
  const isListed = literal.parent?.node.kind === "list";
  for (let place: Place | undefined = literal; place; place = place.parent) {
    const { node } = place;
    const callee = node.kind === "call" ? node.callee : undefined;
    if (callee?.kind === "member" && OTHER_CALL.test(nameOf(callee.object) ?? "")) return true;
    const texts =
      node.kind === "object" ? node.entries.map(({ value }) => value) : node.kind === "call" ? node.args : [];
    const name = `${holderOf(place) ?? ""} ${(callee && nameOf(callee)) ?? ""}`;
    if ((CATALOGUE.test(isListed ? name.replace(/available/i, "") : name) && !isDefault) || RESELLER.test(name))
      return true;
    if (
      texts.some(
        (text) => text.kind === "constant" && RESELLER.test(String(text.value)) && !/\s/.test(String(text.value)),
      )
    )
      return true;
  }
  return false;
}

function servesOthers(module: Module): boolean {
  const { imports, source } = module.program;
  const name = source.uri.slice(source.uri.lastIndexOf("/"));
  return RESELLER.test(name) || (imports.includes("openai") && !speaksToClaude(module));
}
