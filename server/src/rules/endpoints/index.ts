import type { Rule } from "../rule";

export const endpointRules: Rule[] = [];
