import { chat, DOCS, QUESTION, TIDES_TOOL } from "../common/examples";
import type { Rule } from "../rule";
import { foreignLevel } from "../shape/support/place";
import { conversionFixes } from "./support/conversion";
import { convertTool } from "./support/convert-tool";

const FUNCTION = { type: "function", function: { name: "get_tides", parameters: { type: "object" } } };

export const foreignTool: Rule = {
  id: "foreign-tool",
  level: "error",
  anyMaker: true,
  summary: "A tool is defined in the format of OpenAI, MCP, Gemini or Bedrock Converse.",
  why: `A Claude tool is a flat \`{name, description, input_schema}\`. It has no \`function\` wrapper and no
\`type: "function"\`, and it takes none of MCP's \`title\`, \`annotations\` or \`outputSchema\`.

Behind a gateway, which may convert it, this is a warning.`,
  apiErrors: ["Input tag 'function' found using 'type' does not match any of the expected tags"],
  source: `${DOCS}/agents-and-tools/tool-use/define-tools`,
  example: {
    bad: chat([QUESTION], { system: "Be brief.", tools: [FUNCTION] }),
    good: chat([QUESTION], { system: "Be brief.", tools: [TIDES_TOOL] }),
  },
  tool({ value }, request, report) {
    const conversion = convertTool(value, request.toolList.value);
    if (!conversion) return;
    report({
      at: conversion.at,
      level: foreignLevel(request),
      message: `This tool is written for ${conversion.origin}. Claude takes "name", "description" and "input_schema" side by side.`,
      covers: [value],
      fixes: () => conversionFixes(conversion.edits()),
    });
  },
};
