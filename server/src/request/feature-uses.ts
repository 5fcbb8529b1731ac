import { BETA_FEATURES } from "../catalog/betas";
import { findToolType } from "../catalog/tool-types";
import { lazy } from "../common/lazy";
import { get, isSet, propertyOf } from "../values/access";
import type { Platform } from "../values/reading";
import type { ObjectValue, Property, Value } from "../values/value";
import type { Request } from "./request";

/** A place that uses a feature which needs a beta, or which some platforms lack. */
export interface FeatureUse {
  at: Value | Property;
  name: string;
  betas?: string[];
  missingOn?: Platform[];
}

export function featureUses(body: ObjectValue, { tools, conversation }: Request): FeatureUse[] {
  const uses: FeatureUse[] = [];
  for (const { type, value } of tools) {
    const toolType = findToolType(type);
    if (toolType) uses.push({ ...toolType, at: get(value, "type"), name: toolType.type });
  }
  const systemMessages = conversation.messages.filter(({ role }) => role === "system").map(({ value }) => value);
  for (const { feature, steps, key } of compiled()) {
    const holders = steps.reduce<Value[]>(
      (values, step) => (step === "systemMessages" ? systemMessages : values.flatMap((value) => below(value, step))),
      [body],
    );
    for (const holder of holders) {
      const property = propertyOf(holder, key);
      if (!property || !isUse(property.value, feature.value)) continue;
      uses.push({ ...feature, at: feature.value ? property.value : property, name: `"${feature.value ?? key}"` });
    }
  }
  return uses;
}

const compiled = lazy(() =>
  BETA_FEATURES.map((feature) => {
    const steps = feature.path.replace("systemMessages.*", "systemMessages").split(".");
    return { feature, steps: steps.slice(0, -1), key: steps.at(-1) as string };
  }),
);

function below(value: Value, step: string): Value[] {
  if (step !== "*") return [get(value, step)];
  return value.kind === "array" ? value.items : [];
}

function isUse(value: Value, only: string | undefined): boolean {
  if (only !== undefined) return value.kind === "string" && value.value === only;
  return isSet(value) && !(value.kind === "array" && value.items.length === 0);
}
