import { CURRENT_API_VERSION } from "../../../catalog/versions";
import type { Target } from "../../../request/target";
import type { Value } from "../../../values/value";

/** The one value of each field that passes on a model that takes only the defaults. */
const DEFAULTS = new Map([
  ["temperature", 1],
  ["top_p", 0.99],
]);

export function isDefault(field: string, value: Value): boolean {
  return value.kind === "number" && value.value === DEFAULTS.get(field);
}

/** What rules out a sampling field, whatever else the request holds. */
export function samplingBan({ version, model }: Target, field: string, value: Value): "version" | "model" | undefined {
  if (version === CURRENT_API_VERSION) return "version";
  const isBanned = model?.sampling === "none" || (model?.sampling === "defaults" && !isDefault(field, value));
  return isBanned ? "model" : undefined;
}
