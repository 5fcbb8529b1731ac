import { isRecommendable, modelTable, SAMPLING_FIELDS } from "../../catalog/models";
import type { Project } from "../../check/analysis";
import { checkSubjects } from "../../rules/check";
import { get } from "../../values/access";
import type { ObjectValue, Value } from "../../values/value";
import type { Candidate } from "./candidates";
import { derive, withFields } from "./derive";
import { usualValue } from "./presets";

/** A run prepares its request once for each prompt and model. */
const known = new WeakMap<Value, string>();

/** The newest model that takes what the body has, such as a forced tool, a prefill or an older tool's version. */
export function suggestedModel(project: Project, candidate: Candidate, body: ObjectValue): string {
  const model = known.get(candidate.value) ?? leastFaulty(project, body);
  known.set(candidate.value, model);
  return model;
}

function leastFaulty({ settings, files }: Project, body: ObjectValue): string {
  const samples = SAMPLING_FIELDS.some((key) => usualValue(get(body, key)));
  const usable = modelTable(settings.models)
    .all.filter(isRecommendable)
    .filter(({ sampling }) => !samples || sampling === "any" || sampling === "exclusive");
  let best = { id: "", faults: Number.POSITIVE_INFINITY };
  for (const { id } of usable) {
    const value = withFields(body, { model: derive(id, body) });
    const findings = checkSubjects([{ role: "request", value, inProgram: true }], settings, files);
    const faults = findings.filter(({ level }) => level !== "hint").length;
    if (faults < best.faults) best = { id, faults };
    if (faults === 0) break;
  }
  return best.id;
}
