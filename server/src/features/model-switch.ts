import { type Analysis, analyse } from "../check/analysis";
import { WEIGHT } from "../rules/check";
import type { Finding, Problem } from "../rules/finding";
import { requestsOf } from "./cursor/place";

/** The errors and warnings that a file would gain, or have at a higher level, if its requests went to another model. */
export function whatWouldBreak({ file, project, findings }: Analysis, model: string): Finding[] {
  const present = new Map(findings().map((finding) => [placeOf(finding), WEIGHT[finding.level]]));
  return analyse(file, { ...project, settings: { ...project.settings, switchTo: model } })
    .findings()
    .filter((finding) => WEIGHT[finding.level] > (present.get(placeOf(finding)) ?? WEIGHT.hint))
    .map((finding) => ({ ...finding, message: `After a switch to ${model}: ${withoutName(finding.message, model)}` }));
}

/** A breakage takes the place of the milder finding that the present model gets for the same thing. */
export function withBreakages(findings: Problem[], breakages: Problem[]): Problem[] {
  if (breakages.length === 0) return findings;
  const taken = new Set(breakages.map(placeOf));
  return [...findings.filter((finding) => !taken.has(placeOf(finding))), ...breakages];
}

/** Whether every request to Claude in the file now names the model. */
export function hasSwitched(analysis: Analysis, model: string): boolean {
  const targets = requestsOf(analysis).flatMap(({ body, target }) => (body && !target.otherMaker ? target : []));
  return targets.length > 0 && targets.every((target) => target.model && target.model === target.models.find(model));
}

function placeOf({ rule, start }: Problem): string {
  return `${rule.id} ${start}`;
}

function withoutName(message: string, model: string): string {
  return message.replace(/"?[\w.@:/-]*\w"?/g, (word) =>
    word === model || word === `"${model}"` ? "that model" : word,
  );
}
