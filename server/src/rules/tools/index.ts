import type { Rule } from "../rule";
import { duplicateToolName } from "./duplicate-tool-name";
import { invalidInputExample } from "./invalid-input-example";
import { invalidToolName } from "./invalid-tool-name";
import { manyToolsWithoutSearch } from "./many-tools-without-search";
import { nearIdenticalTools } from "./near-identical-tools";
import { outdatedCallInput } from "./outdated-call-input";
import { reasoningExtraction } from "./reasoning-extraction";
import { thinToolDescription } from "./thin-tool-description";
import { undescribedParameter } from "./undescribed-parameter";
import { unprefixedToolName } from "./unprefixed-tool-name";

export const toolRules: Rule[] = [
  invalidToolName,
  duplicateToolName,
  invalidInputExample,
  thinToolDescription,
  undescribedParameter,
  reasoningExtraction,
  outdatedCallInput,
  unprefixedToolName,
  nearIdenticalTools,
  manyToolsWithoutSearch,
];
