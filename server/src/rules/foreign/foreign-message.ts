import { answered, assistant, CALL, chat, DOCS, QUESTION, RESULT } from "../common/examples";
import type { Rule } from "../rule";
import { partnersOf } from "../shape/support/partners";
import { foreignLevel } from "../shape/support/place";
import { conversionEdits, conversionFixes } from "./support/conversion";
import { convertMessage } from "./support/convert-message";

export const foreignMessage: Rule = {
  id: "foreign-message",
  level: "error",
  anyMaker: true,
  summary: "A message carries a call or a result in OpenAI's or Gemini's format.",
  why: `Claude has no \`tool\` role and no \`tool_calls\` field. A call is a \`tool_use\` block in the assistant's
\`content\`, with its arguments as an object, and its result is a \`tool_result\` block in the next \`user\` message.`,
  apiErrors: ['Unexpected role "tool". Allowed roles are "user" or "assistant"'],
  source: `${DOCS}/agents-and-tools/tool-use/handle-tool-calls`,
  example: {
    bad: chat([QUESTION, assistant(CALL), { role: "tool", tool_call_id: "toolu_01", content: "06:42" }]),
    good: answered([RESULT]),
  },
  message(message, request, report) {
    const conversion = convertMessage(message);
    if (!conversion) return;
    report({
      at: conversion.at,
      level: foreignLevel(request),
      message: `${conversion.what} follows ${conversion.origin}. Claude takes ${conversion.instead}.`,
      covers: [message.value, ...partnersOf(message)],
      fixes: () => conversionFixes(conversionEdits(message.value, conversion)),
    });
  },
};
