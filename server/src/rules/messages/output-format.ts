import { get, getPath, isSet } from "../../values/access";
import type { Value } from "../../values/value";

export function hasOutputFormat(body: Value): boolean {
  return isSet(getPath(body, "output_config", "format")) || isSet(get(body, "output_format"));
}
