import type { Rule } from "../rule";

export const strictRules: Rule[] = [];
