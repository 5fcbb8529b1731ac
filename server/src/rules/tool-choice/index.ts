import type { Rule } from "../rule";

export const toolChoiceRules: Rule[] = [];
