import type { Rule } from "../rule";
import { foreignBlock } from "./foreign-block";
import { foreignMessage } from "./foreign-message";
import { foreignParameter } from "./foreign-parameter";
import { foreignTool } from "./foreign-tool";
import { foreignToolChoice } from "./foreign-tool-choice";
import { openAiRequest } from "./openai-request";

export const foreignRules: Rule[] = [
  foreignTool,
  foreignToolChoice,
  foreignMessage,
  foreignBlock,
  foreignParameter,
  openAiRequest,
];
