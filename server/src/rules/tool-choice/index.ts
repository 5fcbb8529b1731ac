import type { Rule } from "../rule";
import { cacheWarmingConflict } from "./cache-warming-conflict";
import { forcedToolChoiceUnsupported } from "./forced-tool-choice-unsupported";
import { forcedToolChoiceWithThinking } from "./forced-tool-choice-with-thinking";
import { forcedToolNotDirect } from "./forced-tool-not-direct";
import { toolChoiceUnknownTool } from "./tool-choice-unknown-tool";

export const toolChoiceRules: Rule[] = [
  cacheWarmingConflict,
  forcedToolChoiceUnsupported,
  forcedToolChoiceWithThinking,
  forcedToolNotDirect,
  toolChoiceUnknownTool,
];
