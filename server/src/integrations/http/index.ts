import { forEachChild, nameOf } from "../../evaluator/children";
import type { Integration, Sign } from "../../evaluator/integration";
import { inside, isTarget, type Module, type Place } from "../../evaluator/slice/places";
import { valuesOf } from "../../evaluator/slice/summaries";
import type { CallNode } from "../../evaluator/syntax";
import { makeClient } from "../common/clients";
import { entryNamed, isRequestLike, MESSAGES_TEXT, objectArgumentsOf, REQUEST_LIKE_TEXT } from "../common/shapes";
import { BODY_KEYS, sendOverHttp } from "./calls";

const PACKAGES = /^(axios|ky|got|httpx|requests|aiohttp)$/;
const API_TEXT =
  /v1\/messages|anthropic[-_]version|anthropic\.com(?<!(?:console|docs|www)\.anthropic\.com)|invoke_?model/i;
const HTTP_CALL = /^(fetch|post|request|axios)$|invoke_?model/i;

const MAX_STEPS = 4;

const post: Sign = {
  text: API_TEXT,
  on: "call",
  kind: "request",
  appliesTo: (module) => namesApi(module) && !module.places.some(replacesFetch),
  matches(place) {
    const { callee, args } = place.node as CallNode;
    if (callee.kind === "member" && /^(write|end)$/.test(nameOf(callee) ?? "") && args[0])
      return valuesOf(inside(place, callee.object)).some(
        ({ node }) => node.kind === "call" && nameOf(node.callee) === "request",
      );
    if (args[0] && leadsElsewhere(inside(place, args[0]))) return false;
    const objects = objectArgumentsOf(place);
    if (objects.some((object) => entryNamed(object, "body"))) return true;
    const mayHaveBody = args.some(
      ({ kind }) => kind !== "object" && kind !== "constant" && kind !== "function" && kind !== "template",
    );
    const hasBody = objects.some(
      (object) =>
        object.entries.some(({ kind }) => kind === "spread") ||
        [...BODY_KEYS, "messages", "model", "requests"].some((key) => entryNamed(object, key)),
    );
    return HTTP_CALL.test(nameOf(callee) ?? "") && (hasBody || mayHaveBody);
  },
};

/** The URL and the headers may stand in another file. More often, the call goes to another provider. */
const likelyPost: Sign = {
  ...post,
  text: [REQUEST_LIKE_TEXT, MESSAGES_TEXT],
  isExtra: true,
  appliesTo: (module) => module.places.some(mayBeBody) && !namesApi(module) && !module.places.some(replacesFetch),
};

/** `fetch`, the common HTTP libraries, and Bedrock's InvokeModel. */
export const http: Integration = {
  packages: PACKAGES,
  skipsTests: true,
  words: /v1\/messages|invoke_?model/,
  signs: [post, likelyPost],
  call: (callee, call) => sendOverHttp(callee, call) ?? makeClient(callee, call, PACKAGES),
};

function mayBeBody({ node }: Place): boolean {
  if (node.kind !== "object" || !isRequestLike(node)) return false;
  return entryNamed(node, "model") !== undefined || entryNamed(node, "messages") !== undefined;
}

/** A URL that has another service's host or path, and nothing of the API's. */
function leadsElsewhere(url: Place): boolean {
  const pieces = piecesOf(url, MAX_STEPS);
  return (
    (/^https?:\/\/[\w-]+\.\w|^\/\w/.test(pieces[0] ?? "") || /\/completions$/.test(pieces.at(-1) ?? "")) &&
    !pieces.some((piece) => /anthropic|claude|messages|predict/i.test(piece))
  );
}

/** The texts that a string may be joined from, in order. An unknown piece is empty. */
function piecesOf(place: Place, steps: number): string[] {
  const { node } = place;
  const within = (parts: Place[]): string[] =>
    steps > 0 && parts.length > 0 ? parts.flatMap((part) => piecesOf(part, steps - 1)) : [""];
  if (node.kind === "name")
    return within(
      valuesOf(place)
        .filter((value) => value !== place)
        .slice(0, MAX_STEPS),
    );
  if (node.kind === "template") return within(node.parts.map((part) => inside(place, part)));
  if (node.kind !== "binary") return [node.kind === "constant" ? String(node.value) : ""];
  return within(
    (node.operator === "+" ? [node.left, node.right] : [node.right, node.left]).map((side) => inside(place, side)),
  );
}

/** It has a text or a name of the API's. */
function namesApi({ places }: Module): boolean {
  return places.some(({ node }) => {
    let found = node.kind === "import" && API_TEXT.test(node.name ?? "");
    forEachChild(node, (child) => {
      if (child?.kind === "constant" || child?.kind === "name") found ||= API_TEXT.test(nameOf(child) ?? "");
    });
    return found;
  });
}

/** `globalThis.fetch = …`, after which a call goes wherever the file wants. */
function replacesFetch(place: Place): boolean {
  const { node } = place;
  return (
    node.kind === "member" &&
    nameOf(node) === "fetch" &&
    isTarget(place) &&
    /^(global|globalThis|window)$/.test(nameOf(node.object) ?? "")
  );
}
