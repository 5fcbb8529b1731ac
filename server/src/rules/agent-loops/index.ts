import type { Rule } from "../rule";
import { assistantTurnPerCall } from "./assistant-turn-per-call";
import { singleCallAnswered } from "./single-call-answered";
import { toolChoiceBreaksCache } from "./tool-choice-breaks-cache";
import { toolOutputAsText } from "./tool-output-as-text";
import { toolOutputInSystem } from "./tool-output-in-system";
import { uncheckedFirstBlock } from "./unchecked-first-block";
import { unguardedToolHandler } from "./unguarded-tool-handler";

export const agentLoopRules: Rule[] = [
  singleCallAnswered,
  assistantTurnPerCall,
  uncheckedFirstBlock,
  toolOutputInSystem,
  toolOutputAsText,
  unguardedToolHandler,
  toolChoiceBreaksCache,
];
