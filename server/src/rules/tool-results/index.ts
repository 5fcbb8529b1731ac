import type { Rule } from "../rule";

export const toolResultRules: Rule[] = [];
