import data from "../../../schemas/models.json";
import type { JsonObject } from "../values/value";
import { normaliseModelId } from "./model-ids";
import type { Support } from "./tool-types";

/** The fields are described in schemas/models.schema.json. */
export interface Model extends Identity, Facts {
  /** Facts that rest on weak sources, and so give only warnings. */
  unconfirmed: Fact[];
}

interface Identity {
  id: string;
  name: string;
  aliases: string[];
  bedrockId: string | null;
  lifecycle: "active" | "deprecated" | "retired";
  restricted: boolean;
  released: string | null;
  retirement: string | null;
  replacement: string | null;
}

/** Null means unknown, and gives no finding. */
interface Facts {
  forcedToolUse: boolean | null;
  thinkingTypes: string[] | null;
  thinksByDefault: boolean | null;
  bindsThinking: boolean | null;
  thinkingOffEfforts: string[] | null;
  efforts: string[] | null;
  defaultEffort: string | null;
  sampling: "any" | "exclusive" | "defaults" | "none" | null;
  prefill: boolean | null;
  structuredOutput: boolean | null;
  schemaRules: "5.5" | "5.6" | null;
  citations: boolean | null;
  systemMessages: boolean | null;
  asyncTools: boolean | null;
  programmaticCalling: boolean | null;
  fastMode: boolean | null;
  inferenceGeo: boolean | null;
  taskBudgets: boolean | null;
  compaction: boolean | null;
  canAdvise: boolean | null;
  advisors: string[] | null;
  advisorRank: number | null;
  fallbackTargets: string[] | null;
  legacyBedrock: boolean | null;
  toolTypes: Record<string, Support>;
  contextWindow: number | null;
  maxOutput: number | null;
  outputBetas: Record<string, number>;
  price: Price | null;
  longPromptPrice: (Price & { above: number }) | null;
}

export type Fact = keyof Facts;

/** US dollars per million tokens. */
export interface Price {
  input: number;
  output: number;
  cacheRead: number | null;
}

export interface ModelTable {
  /** The user's additions, then the rest from newest to oldest. */
  all: Model[];
  /** Matches exactly, in any platform's spelling. A prefix would mislead: Opus 5 takes what Opus 5.5 rejects. */
  find(id: string): Model | undefined;
}

/** The request fields that a model's `sampling` fact is about. */
export const SAMPLING_FIELDS = ["temperature", "top_p", "top_k"];
/** The fields that some models refuse. */
export const MODEL_FIELDS = ["tool_choice", "thinking", "output_config", ...SAMPLING_FIELDS];

/** The day on which the API facts were last checked. */
export const DATA_DATE: string = data.date;

/** The built-in table, with a user's additions and changes (`Settings.models`). */
export function modelTable(overrides: Record<string, JsonObject> = NO_OVERRIDES): ModelTable {
  let table = tables.get(overrides);
  if (!table) {
    const builtIn = overrides === NO_OVERRIDES ? undefined : modelTable();
    table = tableOf(builtIn ? withRows(builtIn, overrides) : withRows(tableOf([]), data.models));
    tables.set(overrides, table);
  }
  return table;
}

/** It is not on its way out, and anyone may call it. */
export function isRecommendable({ lifecycle, restricted }: Model): boolean {
  return lifecycle === "active" && !restricted;
}

export function canAdvise(advisor: Model, executor: Model | undefined): boolean {
  const ranksLower = (advisor.advisorRank ?? Infinity) < (executor?.advisorRank ?? 0);
  return advisor.canAdvise !== false && !ranksLower && (executor?.advisors?.includes(advisor.id) ?? true);
}

type Row = Partial<Model> & { like?: string };

const NO_OVERRIDES = {};
const tables = new WeakMap<object, ModelTable>();

const UNKNOWN_FACTS: Facts = {
  forcedToolUse: null,
  thinkingTypes: null,
  thinksByDefault: null,
  bindsThinking: null,
  thinkingOffEfforts: null,
  efforts: null,
  defaultEffort: null,
  sampling: null,
  prefill: null,
  structuredOutput: null,
  schemaRules: null,
  citations: null,
  systemMessages: null,
  asyncTools: null,
  programmaticCalling: null,
  fastMode: null,
  inferenceGeo: null,
  taskBudgets: null,
  compaction: null,
  canAdvise: null,
  advisors: null,
  advisorRank: null,
  fallbackTargets: null,
  legacyBedrock: null,
  toolTypes: {},
  contextWindow: null,
  maxOutput: null,
  outputBetas: {},
  price: null,
  longPromptPrice: null,
};

function tableOf(all: Model[]): ModelTable {
  const byId = new Map<string, Model>();
  for (const model of all)
    for (const id of [model.id, ...model.aliases]) {
      byId.set(id, model);
      const normal = normaliseModelId(id);
      if (!byId.has(normal)) byId.set(normal, model);
    }
  return { all, find: (id) => byId.get(id) ?? byId.get(normaliseModelId(id)) };
}

/** The rows have passed the JSON Schema: the built-in ones in a test, a user's when the configuration is read. */
function withRows(table: ModelTable, source: Record<string, object>): Model[] {
  const rows = new Map<string, Row>(Object.entries(source).map(([id, row]) => [table.find(id)?.id ?? id, row]));
  const resolve = (id: string, visited: string[]): Model | undefined => {
    const existing = table.find(id);
    const key = existing?.id ?? id;
    const row = rows.get(key);
    if (!row || visited.includes(key)) return existing;
    const start = row.like === undefined ? existing : resolve(row.like, [...visited, key]);
    return modelOf(identityOf(key, existing), start, row);
  };
  const ids = [...[...rows.keys()].filter((id) => !table.find(id)), ...table.all.map(({ id }) => id)];
  return ids.flatMap((id) => resolve(id, []) ?? []);
}

function modelOf(identity: Identity, start: Model | undefined, row: Row): Model {
  const unconfirmed = start?.unconfirmed.filter((fact) => !(fact in row)) ?? [];
  const toolTypes = { ...start?.toolTypes, ...row.toolTypes };
  return { ...UNKNOWN_FACTS, ...start, ...identity, unconfirmed, ...row, toolTypes };
}

function identityOf(id: string, existing: Model | undefined): Identity {
  const { name = id, aliases = [], bedrockId = null, lifecycle = "active", restricted = false } = existing ?? {};
  const { released = null, retirement = null, replacement = null } = existing ?? {};
  return { id, name, aliases, bedrockId, lifecycle, restricted, released, retirement, replacement };
}
