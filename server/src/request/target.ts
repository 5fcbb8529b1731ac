import { stringAt } from "../values/access";
import type { Endpoint, Files, Platform } from "../values/reading";
import type { Value } from "../values/value";
import type { Settings } from "./settings";
import type { Subject } from "./subject";

/** Who judges a request. Undefined always means "cannot know". */
export interface Target {
  /** The id as written, assumed or switched to. */
  modelId: string | undefined;
  /** Another maker's model answers, so only shape and pairing are checked. */
  otherMaker: boolean;
  platform: Platform;
  endpoint: Endpoint | undefined;
  version: string | undefined;
  /** All the betas that are sent. */
  betas: string[] | undefined;
}

/** `body` is the subject's value in one branch, or `UNKNOWN` for a fragment. */
export function targetOf(subject: Subject, body: Value, settings: Settings, _files: Files): Target {
  return {
    modelId: settings.switchTo ?? stringAt(body, "model") ?? settings.model,
    otherMaker: false,
    platform: subject.call?.platform ?? "claude",
    endpoint: subject.batchEntry ? "batch" : subject.call?.endpoint,
    version: settings.apiVersion,
    betas: undefined,
  };
}
