import type { Platform } from "../values/reading";

const BEDROCK_PREFIX = /^(?:[a-z-]+\.)?anthropic\./;
const PLATFORM_SUFFIXES = /(?:\[1m\]|:[\w-]+|-fast|-batch|-v\d+(?=$|[:@])|@(?:default|latest))/g;
const CLAUDE_WORDS = /claude|cluade|anthropic|opus|sonnet|haiku|fable|mythos/i;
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
