import { nameOf, type SyntaxNode } from "../../evaluator/children";
import type { Sign } from "../../evaluator/integration";
import { dottedNameAt } from "../../evaluator/slice/built-ins";
import { inside, type Module } from "../../evaluator/slice/places";
import { valuesOf } from "../../evaluator/slice/summaries";
import type { CallNode } from "../../evaluator/syntax";
import { noteFragment } from "../common/fragments";
import { entryNamed, isOutOfSight, isRequestLike, objectArgumentsOf, REQUEST_LIKE_TEXT } from "../common/shapes";
import { isSdk } from "./packages";
import { isConversationMethod, isSdkMethod, startsConversation } from "./sdk-calls";
import { roleOfType } from "./sdk-types";

const IMPORT_TEXT =
  /anthropic(?:(?<=@anthropic)-ai\/(?!claude-)|(?<=import\s[\w\s,.]{0,200}?\banthropic)|(?<=from\s+anthropic)[\w.]*\s+import)/;
const CALL_TEXT =
  /\b(?:messages|batches)["'`\]\s!?]*[.[]\s*["'`]?(?:create|stream|parse|count|tool_?[rR]unner|thread|with_)/;
const METHOD_TEXT =
  /[.[]\s*["'`]?(?:create|stream|parse|count_?[tT]okens|tool_?[rR]unner|thread)\b(?<!JSON\.parse|\.completions\.\w+)/;
const OWNERS = /^(messages|batches|with_\w+_response)$/;

const importsSdk = ({ program }: Module): boolean => program.imports.some(isSdk);

export const SIGNS: Sign[] = [
  { text: CALL_TEXT, on: "call", kind: "request", matches: ({ node }) => isSpeltLikeSdk((node as CallNode).callee) },
  {
    text: CALL_TEXT,
    on: "member",
    kind: "sender",
    matches: ({ node, parent }) =>
      isSpeltLikeSdk(node) && !(parent?.node.kind === "call" && parent.node.callee === node),
  },
  // `const api = client.messages; api.create(…)`
  {
    text: [[IMPORT_TEXT, REQUEST_LIKE_TEXT], METHOD_TEXT],
    on: "call",
    kind: "request",
    matches(place) {
      const { callee } = place.node as CallNode;
      if (callee.kind !== "member" || !isSdkMethod(nameOf(callee) ?? "")) return false;
      if (!importsSdk(place.scope.unit.module) && !objectArgumentsOf(place).some(isRequestLike)) return false;
      const values = valuesOf(inside(place, callee.object));
      return values.length === 0 || values.some((value) => OWNERS.test(nameOf(value.node) ?? ""));
    },
  },
  {
    text: CALL_TEXT,
    on: "call",
    kind: "request",
    appliesTo: ({ places }) =>
      places.some(({ node }) => isSpeltLikeSdk(node) && startsConversation(nameOf(node) ?? "")),
    matches: ({ node }) =>
      (node as CallNode).callee.kind === "member" && isConversationMethod(nameOf((node as CallNode).callee) ?? ""),
  },
  {
    text: IMPORT_TEXT,
    on: "call",
    kind: "wrapper",
    appliesTo: importsSdk,
    matches: (place) =>
      !isOutOfSight(place.node as CallNode) &&
      objectArgumentsOf(place).some((object) => entryNamed(object, "model") ?? entryNamed(object, "messages")),
  },
  {
    text: IMPORT_TEXT,
    on: "call",
    kind: "definition",
    appliesTo: importsSdk,
    matches({ node, scope }) {
      const name = dottedNameAt((node as CallNode).callee, scope);
      return isSdk(name) && /(Tool|Param|\.MessageCreateParams\w*)$/.test(name ?? "");
    },
  },
  {
    text: IMPORT_TEXT,
    on: "typed",
    kind: "definition",
    matches: ({ node }) => roleOf(node) !== undefined,
    define(term, node, scope) {
      const role = roleOf(node);
      if (role && node.kind === "typed") noteFragment(scope, term, { role, partial: node.type.partial });
    },
  },
];

/** `….messages.create` */
function isSpeltLikeSdk(node: SyntaxNode): boolean {
  return node.kind === "member" && OWNERS.test(nameOf(node.object) ?? "") && isSdkMethod(nameOf(node) ?? "");
}

function roleOf(node: SyntaxNode): ReturnType<typeof roleOfType> {
  return node.kind === "typed" && isSdk(node.type.specifier) ? roleOfType(node.type.name, node.type.isList) : undefined;
}
