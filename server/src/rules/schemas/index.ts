import type { Rule } from "../rule";
import { danglingRef } from "./dangling-ref";
import { invalidPropertyKey } from "./invalid-property-key";
import { invalidSchema } from "./invalid-schema";
import { recursiveProgrammaticSchema } from "./recursive-programmatic-schema";
import { schemaRootCombinator } from "./schema-root-combinator";
import { schemaRootNotObject } from "./schema-root-not-object";
import { toolFieldInSchema } from "./tool-field-in-schema";
import { undeclaredRequiredKey } from "./undeclared-required-key";

export const schemaRules: Rule[] = [
  schemaRootNotObject,
  schemaRootCombinator,
  invalidPropertyKey,
  invalidSchema,
  recursiveProgrammaticSchema,
  danglingRef,
  undeclaredRequiredKey,
  toolFieldInSchema,
];
