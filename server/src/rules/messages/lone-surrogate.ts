import { textOf } from "../../request/conversation";
import { get, itemsOf } from "../../values/access";
import { replace } from "../../values/edit";
import type { Value } from "../../values/value";
import { answered, RESULT } from "../common/examples";
import { fixWith } from "../common/fixes";
import type { Report, Rule } from "../rule";

export const loneSurrogate: Rule = {
  id: "lone-surrogate",
  level: "error",
  summary: "A text holds half of an emoji or of another character that takes two UTF-16 units.",
  why: `The API then refuses the whole body as invalid JSON, and names only an offset. The usual cause is \`slice\` or
\`substring\` cutting a tool's output to a length. Call \`toWellFormed()\` on text that you have cut.`,
  apiErrors: ["The request body is not valid JSON: no low surrogate in string"],
  example: {
    bad: answered([{ ...RESULT, content: "Calm \ud83c" }]),
    good: answered([{ ...RESULT, content: "Calm 🌊" }]),
  },
  request(body, _request, report) {
    const system = get(body, "system");
    check(system, report);
    for (const block of itemsOf(system)) check(get(block, "text"), report);
  },
  blocks: { text: (block, _request, report) => check(textOf(block), report) },
};

function check(at: Value, report: Report): void {
  if (at.kind !== "string" || at.value.isWellFormed()) return;
  const offset = at.value.search(/\p{Surrogate}/u);
  report({
    at,
    message: `This text has half a character at offset ${offset}, as when an emoji is cut in two. Cut between characters.`,
    fixes: () =>
      fixWith("Remove the broken characters", "unsafe", [replace(at, at.value.replace(/\p{Surrogate}/gu, "") || "�")]),
  });
}
