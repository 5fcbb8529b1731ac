import type { Platform } from "../values/reading";
import type { Model } from "./models";

export const MODEL_FAMILIES = ["opus", "sonnet", "haiku", "fable", "mythos"];

const DATE_SUFFIX = /-(\d{8})$/;
const BEDROCK_PREFIX = /^(?:[a-z-]+\.)?anthropic\./;
const PLATFORM_SUFFIXES = /(?:\[1m\]|:[\w-]+|-fast|-batch|-v\d+(?=$|[:@])|@(?:default|latest))/g;
const CLAUDE_WORDS = new RegExp(["claude", "anthropic", ...MODEL_FAMILIES].join("|"), "i");
const PLACEHOLDER = /^[A-Z_]*$|[${<%]|\.\.\.|…/;

/** An id without what Bedrock, Vertex, Foundry and gateways add to it. */
export function normaliseModelId(id: string): string {
  return id
    .slice(id.lastIndexOf("/") + 1)
    .replace(BEDROCK_PREFIX, "")
    .replace(PLATFORM_SUFFIXES, "")
    .replace(/[@.]/g, "-");
}

/** The platform that spells ids this way. Undefined for the Claude API's own spelling, which others share. */
export function platformOfModelId(id: string): Platform | undefined {
  if (id.startsWith("arn:") || BEDROCK_PREFIX.test(id)) return "bedrock";
  if (id.includes("@") || id.includes("publishers/anthropic/")) return "vertex";
  return id.includes("/") ? "gateway" : undefined;
}

export function soundsLikeClaude(id: string): boolean {
  return CLAUDE_WORDS.test(id);
}

/** Stands for an id without revealing it: a template's slot, or a Bedrock resource with a name of its own. */
export function hidesModel(id: string): boolean {
  return PLACEHOLDER.test(id) || (id.startsWith("arn:") && !soundsLikeClaude(id));
}

/** A model's id as a platform spells it. A Bedrock id keeps the region or ARN of the id that it replaces. */
export function spellModelId({ id, bedrockId }: Model, platform: Platform, replaced: string): string {
  if (platform === "vertex") return id.replace(DATE_SUFFIX, "@$1");
  if (platform === "claude" || platform === "foundry") return id;
  if (platform === "gateway") {
    const prefix = replaced.slice(0, replaced.lastIndexOf("/") + 1);
    return prefix + (/\d\.\d/.test(replaced) ? id.replace(DATE_SUFFIX, "").replace(/(\d)-(\d)$/, "$1.$2") : id);
  }
  const region = /^(.*)anthropic\./.exec(replaced)?.[1] ?? "global.";
  return region + (bedrockId ?? `anthropic.${id}${DATE_SUFFIX.test(id) ? "-v1:0" : ""}`);
}

export function familyOfModelId(id: string): string | undefined {
  return MODEL_FAMILIES.find((family) => id.includes(family));
}
