import type { Rule } from "../rule";
import { invalidValue } from "./invalid-value";
import { missingField } from "./missing-field";
import { unknownField } from "./unknown-field";
import { unknownType } from "./unknown-type";
import { wrongType } from "./wrong-type";

export const shapeRules: Rule[] = [unknownField, missingField, wrongType, invalidValue, unknownType];
