import { OLD_API_VERSION } from "../../catalog/versions";
import type { Level } from "../../request/settings";
import type { Target } from "../../request/target";

/** The level of something that only the first API version accepts. */
export function levelSinceNewVersion({ version }: Target): Level | undefined {
  if (version === undefined) return "warning";
  return version === OLD_API_VERSION ? undefined : "error";
}
