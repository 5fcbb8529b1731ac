import type { Rule } from "../rule";

export const foreignRules: Rule[] = [];
