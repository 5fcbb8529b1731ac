import { perObject } from "../../common/lazy";
import { nameOf } from "../../evaluator/children";
import type { Invocation } from "../../evaluator/invocation";
import { concatenate } from "../../evaluator/operations/operators";
import { isStore } from "../../evaluator/slice/forward";
import { isTarget, type Module, moduleOf } from "../../evaluator/slice/places";
import { dottedNameOf, keyOf, libraryOf, originOf, parentOf } from "../../evaluator/terms/origins";
import {
  fieldOf,
  leavesOf,
  mapLeaves,
  type Opaque,
  opaque,
  scalar,
  type Term,
  textOf,
} from "../../evaluator/terms/terms";
import { ABSENT, get, spanOf, UNKNOWN } from "../../values/access";
import type { Call, Endpoint } from "../../values/reading";
import type { Span, Value } from "../../values/value";
import { clientOf, optionOf } from "../common/clients";
import { keptCall } from "../common/options";
import { send } from "../common/send";
import { snapshot } from "../common/snapshot";
import { mergeHeaders } from "../common/wire";

const PATH = /(?:^|\/)(?:v1\/)?messages(\/count_tokens|\/batches)?\/?(?:\?.*)?$/;
const FETCH = /^((global|globalThis|window|self)\.)?fetch$/;
const HTTP_LIBRARY = /^(axios|ky|got|undici|(node|cross)-fetch|httpx|requests|aiohttp|urllib3?)(\.|$)/;
/** Options that run code of the program's own on each request, which may add headers. */
const HOOK_KEYS = ["auth", "hooks", "event_hooks", "middlewares", "transformRequest"];
export const BODY_KEYS = ["body", "json", "data", "content", "payload"];

/** Calls such as `fetch(url, options)`, `post(url, body, options)`, `request(options)` and Bedrock's InvokeModel. */
export function sendOverHttp(callee: Opaque, call: Invocation): Term | undefined {
  if (isNodeRequest(callee)) return keptCall(callee, call);
  if (!call.node || !call.run.slice.isRequest(call.node)) return undefined;
  const opened = originOf(parentOf(callee), "call");
  if (opened && isNodeRequest(opened.callee)) return writeBody(callee, call, opened.args);
  if (!call.keywords && !call.args.some(({ term }) => term.kind === "object")) return undefined;
  const terms = call.args.map((item) => item.term);
  if (call.keywords) terms.push(call.keywords);
  const options = terms.find((term) => BODY_KEYS.some((key) => bodyIn(fieldOf(term, key))));
  const direct = !options && keyOf(callee) === "post" && terms[1] !== call.keywords ? bodyIn(terms[1]) : undefined;
  const body = direct ?? BODY_KEYS.map((key) => bodyIn(fieldOf(options, key))).find((found) => found);
  if (!body) return undefined;
  const model = fieldOf(options, "modelId");
  if (model) return invokeModel(callee, call, body, model);
  const path = fieldOf(options, "url") ?? terms.findLast((term, index) => index < 2 && term.kind !== "object");
  return path && post(callee, call, body, path, direct ? terms[2] : options);
}

function isNodeRequest(callee: Term): boolean {
  return /^(node:)?https?\.request$/.test(dottedNameOf(callee) ?? "");
}

/** Node's `https.request([url,] options)` takes its body afterwards. */
function writeBody(callee: Opaque, call: Invocation, [first, second]: Term[]): Term | undefined {
  const [host, path] = [fieldOf(first, "hostname") ?? fieldOf(first, "host"), fieldOf(first, "path")];
  const url = host && path ? concatenate([scalar(host, "https://"), host, path], path) : first;
  const body = bodyIn(call.args[0]?.term);
  return body && url && post(callee, call, body, url, host ? first : second);
}

function post(
  callee: Opaque,
  invocation: Invocation,
  body: Term,
  path: Term,
  options: Term | undefined,
): Term | undefined {
  const { run } = invocation;
  const owner = originOf(callee, "call") ? callee : parentOf(callee);
  const settings = !owner || dottedNameOf(owner) ? [] : clientOf(owner)?.options;
  const base = settings?.map((each) => fieldOf(each, "baseURL") ?? fieldOf(each, "base_url")).find((term) => term);
  const url = base && !/^https?:/.test(textOf(path) ?? "") ? concatenate([base, path], path) : path;
  const home = owner && (run.modules.get(owner.source.uri)?.program ?? run.main);
  const isHooked = [options, ...(settings ?? [])].some((each) => HOOK_KEYS.some((key) => fieldOf(each, key)));
  const mayBePreset = isHooked || (home && presetsHeaders(moduleOf(home)));
  const headers = [mayBePreset ? UNKNOWN : optionOf(run, settings, "headers"), optionOf(run, [options], "headers")];
  // Any other function may be a wrapper that completes or rewrites the request.
  const isPlain =
    FETCH.test(dottedNameOf(callee) ?? "") ||
    HTTP_LIBRARY.test(libraryOf(callee) ?? (owner && clientOf(owner)?.library) ?? "");
  const [endpoint, other] = new Set(
    leavesOf(url)
      .map(endpointOf)
      .filter((found) => found !== undefined),
  );
  const isAnthropic = leavesOf(url).some((leaf) => /\banthropic\.com\b/.test(textOf(leaf) ?? ""));
  const isVersioned = get(mergeHeaders(url, headers), "anthropic-version").end > 0 || has(body, "anthropic_version");
  const isHidden = leavesOf(url).every(
    (leaf) => leaf.kind === "unknown" && !/\/(chat|completions|responses)/.test(tailOf(leaf)),
  );
  const isShaped = has(body, "model") && has(body, "messages") && /v1\/messages/.test(leavesOf(url).map(tailOf).join());
  const isVertex = has(body, "anthropic_version") && leavesOf(url).some((leaf) => /rawPredict/i.test(tailOf(leaf)));
  if (
    !(endpoint
      ? isAnthropic || isVersioned || isShaped
      : isVertex || (isHidden && isVersioned && has(body, "messages")))
  )
    return undefined;
  const isShared = leavesOf(url).some((leaf) => endpoint && !endpointOf(leaf) && textOf(leaf) !== undefined);
  const describe = (value: Value, span: Span) => {
    const written = snapshot(run, url);
    const isRelative = written.kind === "string" && !/^https?:/.test(written.value);
    const call: Call = {
      span,
      endpoint: isVertex ? "messages" : other ? undefined : endpoint,
      url: isRelative ? { kind: "unknown", ...spanOf(written) } : written,
      // A relative URL leads to a proxy, which adds headers of its own.
      headers: mergeHeaders(span, isRelative || !isPlain ? [...headers, UNKNOWN] : headers),
    };
    if (!isPlain) call.intercepted = true;
    if (has(body, "anthropic_version") && !endpoint) call.supplied = ["model"];
    if (isShared) call.mayGoElsewhere = true;
    if (isVertex) call.platform = "vertex";
    return { call, value: call.endpoint === "batch" ? get(value, "requests") : value };
  };
  // Whatever picks among several services' URLs may pick parts of the body too.
  if (isShared) run.path.guards.push({ term: url, holds: undefined });
  const reply = send(callee, invocation, { body, describe });
  if (isShared) run.path.guards.pop();
  return reply;
}

/** Whether a file gives some client headers after it is made. */
const presetsHeaders = perObject(({ places }: Module): boolean =>
  places.some((place) => {
    const key = place.node.kind === "member" ? nameOf(place.node) : undefined;
    return key === "defaults" || key === "interceptors" || (key === "headers" && (isTarget(place) || isStore(place)));
  }),
);

/** Other makers' models take bodies of their own through the same command. */
function invokeModel(callee: Opaque, invocation: Invocation, body: Term, model: Term): Term | undefined {
  const isClaude = leavesOf(model).every((leaf) => textOf(leaf)?.includes("claude"));
  if (!/invoke_?model/i.test(keyOf(callee) ?? dottedNameOf(callee) ?? "") || !has(body, "messages")) return undefined;
  if (!isClaude && !has(body, "anthropic_version")) return undefined;
  const describe = (value: Value, span: Span) => {
    const call: Call = {
      span,
      endpoint: "messages",
      platform: "bedrock",
      url: ABSENT,
      headers: UNKNOWN,
      supplied: ["model"],
    };
    call.model = snapshot(invocation.run, model);
    return { call, value };
  };
  const ours = mapLeaves(body, body, (leaf) => (isClaude || has(leaf, "anthropic_version") ? leaf : opaque(leaf)));
  return send(callee, invocation, { body: ours, describe });
}

/** The object that a term is, or is the JSON of, when that could be a request. */
function bodyIn(term: Term | undefined): Term | undefined {
  if (!term || (term.kind !== "object" && term.kind !== "alternatives" && !originOf(term, "json"))) return undefined;
  const body = mapLeaves(term, term, (leaf) => originOf(leaf, "json")?.value ?? leaf);
  const isJson = body !== term && leavesOf(body).some((leaf) => leaf.kind === "object");
  if (!isJson && !["model", "messages", "requests"].some((key) => has(body, key))) return undefined;
  // A general converter also has paths for lists and scalars, which a request does not take.
  return mapLeaves(body, body, (leaf) => (leaf.kind === "object" || leaf.kind === "unknown" ? leaf : opaque(leaf)));
}

function has(body: Term, key: string): boolean {
  return leavesOf(body).some((leaf) => fieldOf(leaf, key));
}

function endpointOf(url: Term): Endpoint | undefined {
  const match = PATH.exec(tailOf(url));
  if (!match) return undefined;
  return match[1] === "/batches" ? "batch" : match[1] ? "count_tokens" : "messages";
}

/** As much of a string's end as is known. */
function tailOf(text: Term): string {
  const joined = originOf(text, "text");
  return joined ? tailOf(joined.parts.findLast((part) => textOf(part) !== "") ?? ABSENT) : (textOf(text) ?? "");
}
