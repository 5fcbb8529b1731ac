import { nameOf } from "../evaluator/children";
import { entryNamed } from "../integrations/common/shapes";
import { argumentsAt } from "../references/arguments";
import { definitionOf } from "../references/definitions";
import { nodeAround, type ProgramNode } from "../references/places";
import type { Finding } from "../rules/finding";
import { covers } from "../values/access";
import type { Span } from "../values/value";
import type { Usage } from "./usage";

/** Whether a finding rests on a parameter's default that every caller in the project overrides. */
export function isOverridden({ unlessGiven = [] }: Finding, usage: () => Usage): boolean {
  return unlessGiven.some((parameter) => isAlwaysGiven(parameter, usage()));
}

function isAlwaysGiven(span: Span, usage: Usage): boolean {
  const program = usage.programOf(span.source);
  const owner = program && nodeAround(program, span, "function");
  const index = owner?.parameters.findIndex(({ pattern }) => covers(pattern, span)) ?? -1;
  const parameter = owner?.parameters[index];
  if (!program || !owner || !parameter) return false;
  const pattern = parameter.pattern.kind === "default" ? parameter.pattern.pattern : parameter.pattern;
  const field = pattern.kind === "fields" ? pattern.fields.find(({ key }) => covers(key, span)) : undefined;
  if (pattern.kind !== "name" && !field) return false;
  const isSet = (argument: ProgramNode): boolean => {
    const { node } = field ? definitionOf(argument, usage.files) : argument;
    const given = !field ? node : node.kind === "object" ? entryNamed(node, nameOf(field.key) ?? "") : undefined;
    return given !== undefined && (given.kind !== "constant" || Boolean(given.value));
  };
  return argumentsAt({ program, node: owner }, index, usage.files)?.every(isSet) === true;
}
