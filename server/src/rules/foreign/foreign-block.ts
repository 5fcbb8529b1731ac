import { get, stringAt } from "../../values/access";
import { chat, DOCS, IMAGE, user } from "../common/examples";
import type { Rule } from "../rule";
import { partnersAt } from "../shape/support/partners";
import { foreignLevel, isBlockShape } from "../shape/support/place";
import { mismatchesOf } from "../shape/support/walk";
import { quote } from "../wording";
import { conversionEdits, conversionFixes } from "./support/conversion";
import { convertBlock } from "./support/convert-block";

const IMAGE_URL = { type: "image_url", image_url: { url: "https://example.com/chart.png" } };

export const foreignBlock: Rule = {
  id: "foreign-block",
  level: "error",
  anyMaker: true,
  summary: "A content block is in the format of another API or library.",
  why: `OpenAI, MCP, Gemini, Bedrock Converse, LangChain and the Vercel AI SDK each spell images, files, calls and results
in their own way. Claude's images and documents keep their data under \`source\`. An MCP server's images and resources
have to be converted before they go into a \`tool_result\`.`,
  apiErrors: ["Input tag 'image_url' found using 'type' does not match any of the expected tags"],
  source: `${DOCS}/build-with-claude/vision`,
  example: {
    bad: chat([user(IMAGE_URL)], { system: "Be brief." }),
    good: chat([user(IMAGE)], { system: "Be brief." }),
  },
  subject(request, report) {
    for (const mismatch of mismatchesOf(request)) {
      const { value, shape } = mismatch;
      if (value.kind !== "object" || !isBlockShape(shape)) continue;
      const conversion = convertBlock(value);
      if (!conversion) continue;
      const type = stringAt(value, "type");
      report({
        at: type ? get(value, "type") : value,
        level: foreignLevel(request),
        message: `This ${type ? `${quote(type)} block` : "block"} is written for ${conversion.origin}. Use ${conversion.instead}.`,
        covers: conversion.instead.includes("tool_") ? [value, ...partnersAt(mismatch, request)] : [value],
        fixes: () => conversionFixes(conversionEdits(value, conversion)),
      });
    }
  },
};
