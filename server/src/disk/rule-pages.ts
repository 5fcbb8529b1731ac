import path from "node:path";
import { uriOf } from "./paths";

/** The page of a rule among the docs that ship beside the bundles. */
export function rulePageUri(ruleId: string): string {
  return uriOf(path.join(__dirname, "..", "docs", "rules", `${ruleId}.md`));
}
