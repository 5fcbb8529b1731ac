import type { Rule } from "../rule";
import { strictCombinatorClash } from "./strict-combinator-clash";
import { strictComplexSchema } from "./strict-complex-schema";
import { strictEnumTypeMismatch } from "./strict-enum-type-mismatch";
import { strictLimitExceeded } from "./strict-limit-exceeded";
import { strictNonstandardKeyword } from "./strict-nonstandard-keyword";
import { strictOpenObject } from "./strict-open-object";
import { strictSchemaPitfall } from "./strict-schema-pitfall";
import { strictUnsupportedKeyword } from "./strict-unsupported-keyword";
import { strictUnsupportedRef } from "./strict-unsupported-ref";
import { strictUntypedSchema } from "./strict-untyped-schema";

export const strictRules: Rule[] = [
  strictOpenObject,
  strictUnsupportedKeyword,
  strictNonstandardKeyword,
  strictUnsupportedRef,
  strictUntypedSchema,
  strictCombinatorClash,
  strictEnumTypeMismatch,
  strictLimitExceeded,
  strictComplexSchema,
  strictSchemaPitfall,
];
