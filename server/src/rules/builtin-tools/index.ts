import type { Rule } from "../rule";

export const builtinToolRules: Rule[] = [];
