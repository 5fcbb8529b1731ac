import type { Rule } from "../rule";

export const toolRules: Rule[] = [];
