import { spanOf, UNKNOWN } from "../values/access";
import { fromJson } from "../values/from-json";
import { checkSent } from "./findings";
import type { CheckOptions, Finding } from "./types";

/** The findings on a request body, a batch, a list of tools or a list of messages. It never changes its argument. */
export function check(body: unknown, options: CheckOptions = {}): Finding[] {
  const { endpoint, betas } = options;
  const headers = betas ? fromJson({ "anthropic-beta": betas.join(",") }) : UNKNOWN;
  return checkSent(body, { span: spanOf(UNKNOWN), endpoint, url: UNKNOWN, headers }, options);
}
