import { modelTable } from "../catalog/models";
import { jsonReader } from "../readers/json/reader";
import type { TextFile } from "../readers/reader";
import { type InputProblem, validateInput } from "../request/schema/validate-input";
import { INVALID_CONFIG } from "../rules/file-problems";
import { type Finding, findingOf } from "../rules/finding";
import { ALL_RULE_PAGES } from "../rules/pages";
import type { Fault } from "../rules/rule";
import { nearMiss, quote } from "../rules/wording";
import { get, propertiesOf, propertyOf } from "../values/access";
import { rename } from "../values/edit";
import { toPartialJson } from "../values/json";
import { LimitError } from "../values/limits";
import { stepsFrom } from "../values/path";
import { NO_FILES } from "../values/reading";
import { NO_SOURCE } from "../values/source";
import type { Json, JsonObject, Value } from "../values/value";
import type { ConfigData } from "./config";
import { configSchema } from "./schema";

export interface ReadConfig {
  /** Without the faulty entries. */
  data: ConfigData;
  findings: Finding[];
}

export function readConfig(file: TextFile): ReadConfig {
  try {
    const { data, faults } = validate(file);
    return { data, findings: faults.map((fault) => findingOf(INVALID_CONFIG, fault)) };
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    const at = { source: { ...NO_SOURCE, ...file }, start: 0, end: 1 };
    return { data: {}, findings: [findingOf(INVALID_CONFIG, { at, message: error.message })] };
  }
}

function validate(file: TextFile): { data: ConfigData; faults: Fault[] } {
  const { source, candidates, syntaxErrors } = jsonReader.read(file, NO_FILES);
  const syntaxFaults = syntaxErrors.slice(0, 1).map(({ message, ...range }) => ({ at: { source, ...range }, message }));
  const root = candidates[0]?.value;
  if (!root) return { data: {}, faults: syntaxFaults };
  const json = toPartialJson(root, () => undefined) ?? {};
  const problems = validateInput(configSchema(), json) ?? [];
  const data = (withoutFaulty(json, problems.map(faultyPath)) ?? {}) as ConfigData;
  const faults = syntaxFaults.length > 0 ? syntaxFaults : problems.map((problem) => faultOf(problem, root));
  return { data, faults: [...faults, ...unknownBases(root, data)] };
}

function faultOf(problem: InputProblem, root: Value): Fault {
  const { path, message } = problem;
  const extraKey = extraKeyOf(problem);
  const value = path.reduce(
    (parent, key) => stepsFrom(parent).find((step) => String(step.key) === key)?.value ?? parent,
    root,
  );
  const property = extraKey === undefined ? undefined : propertyOf(value, extraKey);
  if (!property) return { at: value, message: `${message}.` };
  const isRule = path.at(-1) === "rules";
  const meant = nearMiss(property.key, isRule ? ALL_RULE_PAGES.map(({ id }) => id) : settingNamesIn(configSchema()));
  const fixes = meant === undefined || meant === property.key ? [] : [meant];
  return {
    at: property,
    message: `${quote(property.key)} is not a ${isRule ? "rule" : "setting here"}.${fixes.map((key) => ` Use ${quote(key)}.`).join("")}`,
    fixes: () =>
      fixes.map((key) => ({ title: `Rename to ${quote(key)}`, safety: "manual", edits: [rename(property, key)] })),
  };
}

/** Rows whose `like` names no model. */
function unknownBases(root: Value, { models }: ConfigData): Fault[] {
  return propertiesOf(get(root, "models")).flatMap(({ value }) => {
    const like = get(value, "like");
    if (like.kind !== "string" || modelTable(models).find(like.value)) return [];
    return { at: like, message: `${quote(like.value)} is not a known model, so this row starts with no facts.` };
  });
}

function settingNamesIn(schema: Json): string[] {
  if (schema === null || typeof schema !== "object") return [];
  const own = Array.isArray(schema) ? [] : Object.keys(schema.properties ?? {});
  return [...own, ...Object.values(schema).flatMap(settingNamesIn)];
}

function extraKeyOf({ keyword, key }: InputProblem): string | undefined {
  return keyword === "additionalProperties" ? key : undefined;
}

function faultyPath(problem: InputProblem): string[] {
  const { path } = problem;
  const extraKey = extraKeyOf(problem);
  const full = extraKey === undefined ? path : [...path, extraKey];
  // An override is void without its globs, and a model's fact is void if any part of it is.
  if (full[0] === "overrides" && (full[2] === "files" || full.length === 2)) return full.slice(0, 2);
  return full[0] === "models" ? full.slice(0, 3) : full;
}

function withoutFaulty(json: Json, faulty: string[][]): Json | undefined {
  if (faulty.some((path) => path.length === 0)) return undefined;
  if (json === null || typeof json !== "object" || faulty.length === 0) return json;
  const entries = Object.entries(json).flatMap(([key, member]): [string, Json][] => {
    const below = faulty.filter(([first]) => first === key).map((path) => path.slice(1));
    const kept = withoutFaulty(member, below);
    return kept === undefined ? [] : [[key, kept]];
  });
  return Array.isArray(json) ? entries.map(([, member]) => member) : (Object.fromEntries(entries) as JsonObject);
}
