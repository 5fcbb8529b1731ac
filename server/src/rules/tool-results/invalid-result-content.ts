import type { Block } from "../../request/conversation";
import { isClientResult } from "../../request/pairing";
import { flagAt, stringAt } from "../../values/access";
import { insert, keep, remove } from "../../values/edit";
import { headOf } from "../common/blocks";
import { answered, IMAGE, RESULT, text } from "../common/examples";
import { fixWith } from "../common/fixes";
import { isBoundToResult } from "../common/result-edits";
import type { Fix, Rule } from "../rule";
import { isProgrammatic } from "./support/answers";

/** Kinds of result that take fewer types of block than the rest. The first that applies counts. */
const LIMITS: { applies: (result: Block) => boolean; types: string[]; says: string }[] = [
  {
    applies: ({ value }) => flagAt(value, "is_error") === true,
    types: ["text"],
    says: "An error result holds only text",
  },
  {
    applies: ({ call, message }) => !message.turn.next && isProgrammatic(call),
    types: ["text"],
    says: "The result of a call from code execution holds only text",
  },
  {
    applies: ({ value }) => stringAt(value, "toolset_name") !== undefined,
    types: ["text", "image"],
    says: "The result of a toolset member holds only text, images and browser state",
  },
  {
    applies: (result) => holds(result, "tool_reference"),
    types: ["tool_reference"],
    says: "A result with tool references holds nothing else",
  },
  {
    applies: (result) => holds(result, "search_result"),
    types: ["search_result"],
    says: "A result with search results holds nothing else",
  },
];

const CONTENT_TYPES = ["text", "image", "document", "search_result", "tool_reference"];
const FAILURE = { ...RESULT, is_error: true };

export const invalidResultContent: Rule = {
  id: "invalid-result-content",
  level: "error",
  summary: "A result holds a block that this kind of result cannot hold.",
  why:
    "Error results and the results of calls from code execution hold only text. A toolset member's result holds text, " +
    "images and browser state. Search results and tool references cannot be mixed with anything else. Other content " +
    "can follow the results in the same user message.",
  apiErrors: [
    "all content must be type `text` if `is_error` is true",
    "member tool_result content must be image, text, or browser_state blocks only",
    "Tool definitions/code execution functions cannot be mixed with other content",
    "all blocks must be of that type",
  ],
  example: {
    bad: answered([{ ...FAILURE, content: [text("The chart is out of date."), IMAGE] }]),
    good: answered([{ ...FAILURE, content: [text("The chart is out of date.")] }, IMAGE]),
  },
  blocks: {
    tool_result(result, _request, report) {
      if (result.children.every(isText)) return;
      const limit = LIMITS.find(({ applies }) => applies(result));
      if (!limit) return;
      const extras = result.children.filter(
        ({ type = "" }) => CONTENT_TYPES.includes(type) && !limit.types.includes(type),
      );
      if (!extras[0]) return;
      report({
        at: headOf(extras[0]),
        message: `${limit.says}. Move this "${extras[0].type}" block behind the results.`,
        fixes: () => moveBehindResults(extras, result),
      });
    },
  },
};

function isText({ type }: Block): boolean {
  return type === "text";
}

function holds({ children }: Block, type: string): boolean {
  return children.some((child) => child.type === type);
}

function moveBehindResults(extras: Block[], { call, message }: Block): Fix[] {
  const list = message.turn.blocks.findLast(isClientResult)?.message.content;
  // A call from code execution allows nothing behind its result either.
  if (list?.kind !== "array" || extras.some(isBoundToResult) || isProgrammatic(call)) return [];
  const edits = [
    ...extras.map(({ value }) => remove(value)),
    insert(
      list,
      extras.map(({ value }) => keep(value)),
    ),
  ];
  return fixWith("Move it behind the results", "unsafe", edits);
}
