import { get, isUnset } from "../../values/access";
import { set } from "../../values/edit";
import { DEFINE_TOOLS_DOCS, exampleTool, withTools } from "../common/tool-examples";
import type { Rule } from "../rule";
import { quote } from "../wording";

const ENOUGH_SENTENCES = 3;

/** Ends at a line's end, at a full stop of any script, or at a space in Thai and Lao, which have no full stop. */
const SENTENCE = /\S.*?(?:[.!?](?<!\b(?:e\.g|i\.e|vs)\.)["')]*\s|[。！？｡।॥؟۔።։။។]|[\u0e00-\u0eff] |$)/gm;

const OUTLINE = "TODO: Say what the tool does. Say when to use it, and when not to. Say what it returns.";

export const thinToolDescription: Rule = {
  id: "thin-tool-description",
  level: "hint",
  summary: "A tool has no description, or one of fewer than three sentences.",
  why: `The description is what the model goes by when it picks a tool. A good one says what the tool does, when to use it
and when not to, what the parameters mean, and what it does not return.`,
  source: DEFINE_TOOLS_DOCS,
  example: { bad: withTools(exampleTool({ description: "Gets the weather." })), good: withTools(exampleTool()) },
  tool({ type, name, value }, _request, report) {
    if (type !== "custom" || name === undefined) return;
    const description = get(value, "description");
    if (description.kind !== "string" && !isUnset(description)) return;
    const count = description.kind === "string" ? countSentences(description.value) : 0;
    if (count >= ENOUGH_SENTENCES) return;
    const has = ["no description", "a description of one sentence", "a description of two sentences"][count];
    report({
      at: description.kind === "absent" ? get(value, "name") : description,
      message: `${quote(name)} has ${has}. In three sentences or more, say what it does, when to use it and what it returns.`,
      fixes: () =>
        count > 0
          ? []
          : [{ title: "Add an outline to fill in", safety: "manual", edits: [set(value, "description", OUTLINE)] }],
    });
  },
};

function countSentences(text: string): number {
  let count = 0;
  SENTENCE.lastIndex = 0;
  while (count < ENOUGH_SENTENCES && SENTENCE.test(text)) count++;
  return count;
}
