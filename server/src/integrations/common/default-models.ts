import { SAMPLING_FIELDS } from "../../catalog/models";
import { pathInProject } from "../../common/text";
import { spanBeside } from "../../evaluator/declarations";
import type { Run } from "../../evaluator/run";
import type { Module } from "../../evaluator/slice/places";
import { keyOf, originOf } from "../../evaluator/terms/origins";
import { contentsOf, readsOf } from "../../evaluator/terms/provenance";
import {
  type Dict,
  either,
  fieldOf,
  leavesOf,
  mapLeaves,
  opaque,
  scalar,
  type Term,
  textOf,
} from "../../evaluator/terms/terms";
import { holdersAround } from "./literals";
import { moduleAt, urisMatching } from "./project";
import { stringsIn } from "./shapes";
import { stemOf } from "./tool-vocabulary";

/** Fields that some models refuse. Without one, the model is not worth a search. */
const BY_MODEL = ["tool_choice", "thinking", ...SAMPLING_FIELDS];
const ID_TEXT = /["'`]claude-[a-z]+-\d/;
const ID = /^claude-[a-z]+-\d[\w-]*$/;
export const ANY_MODEL = /^(default)?(anthropic|claude|llm)?model(name|id)?$/;
const ASIDE = /\/(examples?|scripts?|docs?|evals?)\//;
const MAX_FILES = 8;

/** Gives a model that cannot be followed the default that the code most likely has for it. */
export function withDefaultModel(run: Run, body: Term): Term {
  const entry = body.kind === "object" ? body.content.entries.get("model") : undefined;
  if (body.kind !== "object" || !entry) return body;
  const isLost = leavesOf(entry.term).every(({ kind }) => kind === "unknown") && isFixedBeside(run, body, entry.term);
  const term = mapLeaves(entry.term, entry.term, (model) => {
    const row = rowForClaude(model);
    const fallback = row ?? (isLost ? settingFor(run, keyOf(model) ?? "model") : undefined);
    if (!fallback) return model;
    return either(model, { conditions: [] }, [
      { term: row ? model : opaque(entry), standing: "firm" },
      { term: fallback, standing: "default" },
    ]);
  });
  const isSame = leavesOf(term).length === leavesOf(entry.term).length;
  const entries = new Map(body.content.entries).set("model", { ...entry, term });
  return isSame ? body : { ...body, content: { ...body.content, entries } };
}

/** Of a table with a model for each provider, only the entry for Claude can be meant here. */
function rowForClaude(model: Term): Term | undefined {
  const lookup = originOf(model, "member");
  const rows = lookup?.parent.kind === "object" && lookup.key === undefined ? contentsOf(lookup.parent) : [];
  const [only, other] = rows.filter((row) => textOf(row)?.includes("claude-"));
  return !other && rows.every(({ kind }) => kind === "string") ? only : undefined;
}

/** Some such field is there, and no condition on the model can decide any of them. */
function isFixedBeside(run: Run, body: Dict, model: Term): boolean {
  const tools = fieldOf(body, "tools");
  const fields = BY_MODEL.flatMap((key) => fieldOf(body, key) ?? []).filter((field) =>
    leavesOf(field).some(({ kind }) => kind !== "unknown" && kind !== "absent"),
  );
  const isFixed = (field: Term): boolean =>
    field.kind !== "alternatives" ||
    (tools?.kind === "alternatives" && tools.choice === field.choice && field.weight === 2);
  return fields.length > 0 && fields.every(isFixed) && !run.path.guards.some(({ term }) => readsOf(term).has(model));
}

/** The one id that other files keep under this name. One in this file would have been followed. */
function settingFor(run: Run, key: string): Term | undefined {
  const { files, main } = run;
  const stem = stemOf(key);
  const isNamed = (name: string): boolean =>
    ANY_MODEL.test(stem) ? ANY_MODEL.test(stemOf(name)) : stemOf(name) === stem;
  const uris = urisMatching(run, ID_TEXT).filter((uri) => !ASIDE.test(pathInProject(uri, files)));
  if (uris.length > MAX_FILES) return undefined;
  const ids = uris
    .flatMap((uri) => (uri === main.source.uri ? [] : moduleAt(run, uri)))
    .flatMap((module) => idsIn(module, isNamed));
  return new Set(ids.map(textOf)).size === 1 ? ids[0] : undefined;
}

function idsIn(module: Module, isNamed: (name: string) => boolean): Term[] {
  return stringsIn(module)
    .filter(({ node, parent }) => ID.test(String(node.value)) && parent?.node.kind !== "list")
    .filter((place) => isNamed(holdersAround(place).find((name) => name !== "default") ?? ""))
    .map((place) => scalar(spanBeside(place, place.node), place.node.value));
}
