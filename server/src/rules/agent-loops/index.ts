import type { Rule } from "../rule";

export const agentLoopRules: Rule[] = [];
