import { mergedKeywords } from "../../evaluator/builtins/objects";
import { type Invocation, resultOf } from "../../evaluator/invocation";
import { expose } from "../../evaluator/operations/escape";
import { spreadFields } from "../../evaluator/operations/spreads";
import { keyOf, libraryOf, originOf, parentOf } from "../../evaluator/terms/origins";
import {
  type Dict,
  entryAt,
  fieldOf,
  gapOf,
  isNullish,
  leavesOf,
  noFields,
  type Opaque,
  opaque,
  type Term,
  textOf,
} from "../../evaluator/terms/terms";
import { ABSENT, get, isSet, isUnset, itemsOf, spanOf } from "../../values/access";
import type { Call, Endpoint } from "../../values/reading";
import type { Span, Value } from "../../values/value";
import { isReply } from "../agent-loops/traces";
import { type Client, clientOf, optionOf, platformOf } from "../common/clients";
import { noteFragment } from "../common/fragments";
import { send } from "../common/send";
import { termsIn } from "../common/terms";
import {
  mergeHeaders,
  objectAt,
  propertyAt,
  SDK_ONLY,
  withChanged,
  withoutProperties,
  withProperty,
} from "../common/wire";
import { isSdk } from "./packages";
import { withModelFormat } from "./python-helpers";

interface Method {
  endpoint: Endpoint;
  /** Parameters that never reach the wire. */
  drops?: string[];
  /** Betas that its beta form adds. */
  betas?: string[];
  streams?: true;
  runsTools?: true;
  /** The SDK refuses it when the reply may take too long. */
  waits?: true;
  supplied?: string[];
  continues?: true;
}

/** By name, without underscores and in lower case. */
const METHODS = new Map<string, Method>([
  ["create", { endpoint: "messages", waits: true }],
  ["stream", { endpoint: "messages", streams: true }],
  ["parse", { endpoint: "messages", waits: true, betas: ["structured-outputs-2025-12-15"] }],
  ["counttokens", { endpoint: "count_tokens" }],
  [
    "toolrunner",
    {
      endpoint: "messages",
      runsTools: true,
      waits: true,
      drops: ["max_iterations", "runToolsEagerly", "thread", "compactionControl", "compaction_control"],
    },
  ],
  ["thread", { endpoint: "messages", drops: ["unsupportedRequestBehavior"], supplied: ["messages"] }],
]);
const BATCH: Method = { endpoint: "batch" };
const THREAD_TURNS = new Set(["send", "parse", "stream"]);
/** Methods of a thread or a tool runner whose arguments are fragments. */
const ADDING = new Map<string, "message" | "tool">([
  ["append", "message"],
  ["pushmessages", "message"],
  ["appendmessages", "message"],
  ["addtools", "tool"],
]);
const WRAPPERS = new Set(["with_raw_response", "with_streaming_response"]);
/** Request options that come as keywords among the parameters. */
const KEYWORD_OPTIONS = ["extra_headers", "extra_query", "extra_body", "timeout"];
/** Keywords that a tracing wrapper around the client takes for itself. */
const WRAPPER_KEYWORD = /^(posthog_|langsmith_|braintrust_|span_info$|max_retries$)/;
const REQUEST_KEYS = ["model", "max_tokens", "messages", "system", "tools", "tool_choice", "thinking", "requests"];
/** Signs of one message that is stored in a database or sent to a person. */
const RECORD_KEYS = ["role", "content", "data", "to", "body", "text"];
const OTHER_MAKERS =
  /^(twilio|openai|mailgun|@slack|googleapis|@vonage|telnyx|plivo|messagebird|@mailchimp|instructor|litellm|langchain|mirascope)/;

export function isSdkMethod(name: string): boolean {
  return METHODS.has(plain(name));
}

export function startsConversation(name: string): boolean {
  return /^(thread|toolrunner)$/.test(plain(name));
}

/** A method of a thread or a tool runner. */
export function isConversationMethod(name: string): boolean {
  return THREAD_TURNS.has(name) || ADDING.has(plain(name));
}

export function sendThroughSdk(callee: Opaque, call: Invocation): Term | undefined {
  const { parent, key } = originOf(callee, "member") ?? {};
  if (key === undefined || parent?.kind !== "unknown") return undefined;
  if (parent.label && isReply(parent)) return continueConversation(callee, parent, call);
  if (!isSdkMethod(key)) return undefined;
  const keys = namesOf(callee).filter((each) => !WRAPPERS.has(each));
  const isBatch = keys.at(-2) === "batches" && key === "create";
  const before = keys.slice(0, isBatch ? -2 : -1);
  const method = isBatch ? BATCH : METHODS.get(plain(key));
  if (!method || before.at(-1) !== "messages" || before.includes("threads")) return undefined;
  const params = call.keywords ?? call.args[0]?.term;
  const client = clientOf(ownerOf(callee));
  if (!params || OTHER_MAKERS.test(client?.library ?? libraryOf(callee) ?? "") || !isForClaude(client, params, call))
    return undefined;
  // A receiver that is not seen to be a client may be a client's `beta`, or be picked to suit the parameters.
  const mayBeBeta = !client && leavesOf(params).some((body) => fieldOf(body, "betas"));
  return sendParams(callee, call, {
    method,
    params,
    client,
    beta: before.at(-2) === "beta" || mayBeBeta,
    options: [call.keywords ?? call.args[1]?.term],
  });
}

interface SdkRequest {
  method: Method;
  params: Term;
  /** The latest first: a turn's replace those of its thread. */
  options: (Term | undefined)[];
  client: Client | undefined;
  beta: boolean;
}

function sendParams(
  callee: Opaque,
  invocation: Invocation,
  { method, params, options, client, beta }: SdkRequest,
): Opaque {
  const { run, scope, keywords } = invocation;
  const isOwn = client !== undefined && isSdk(client.library);
  const settings = isOwn ? client.options : undefined;
  const extra = fieldOf(keywords, "extra_body");
  const formatted = keywords && withModelFormat(run, keywords);
  const body = keywords && extra ? mergedKeywords(run, formatted ?? keywords, extra) : (formatted ?? params);
  const middleware = [...options, ...(settings ?? [])].flatMap(middlewareIn);
  if (method.runsTools) expose(run, params);
  const describe = (written: Value, span: Span) => {
    const headers = mergeHeaders(span, [
      optionOf(run, settings, "defaultHeaders", "default_headers"),
      beta ? betaHeader(written, method.betas ?? [], span) : objectAt(span, []),
      optionOf(run, options, "headers", "extra_headers"),
      // Middleware may add betas, and so may each turn of a thread that is only being made here.
      ...(middleware.length > 0 || method.supplied
        ? [withProperty(objectAt(span, []), "anthropic-beta", { kind: "unknown", ...span }, span)]
        : []),
    ]);
    const timeout = optionOf(run, [...options, ...(settings ?? [opaque(span)])], "timeout");
    const url = optionOf(run, settings, "baseURL", "base_url");
    const call: Call = { span, endpoint: method.endpoint, url, headers, sdk: scope.program.language.name, beta };
    if (method.waits && timeout.kind === "absent") call.defaultTimeout = true;
    if (!middleware.every((each) => isSdk(clientOf(each)?.library))) call.intercepted = true;
    if (settings?.some((each) => fieldOf(each, "fetch") ?? fieldOf(each, "http_client"))) call.ownTransport = true;
    const platform = isOwn ? platformOf(client) : undefined;
    if (platform) call.platform = platform;
    if (beta) call.betas = get(written, "betas");
    if (extra) call.extraFields = leavesOf(extra).flatMap(fieldSpansOf);
    const isThreadedRunner = method.runsTools && call.sdk === "typescript" && get(written, "thread").kind !== "boolean";
    if (isThreadedRunner || method.supplied || method.continues) call.threaded = true;
    if (method.supplied) call.supplied = method.supplied;
    if (method.continues) call.continues = true;
    if (method.continues && get(written, "unsupportedRequestBehavior").kind === "absent") call.needsThread = true;
    const dropped = [
      ...SDK_ONLY.filter((key) => beta || key !== "betas"),
      ...(method.drops ?? []),
      ...(keywords ? KEYWORD_OPTIONS : []),
      ...(keywords && !isOwn ? [...keywords.content.entries.keys()].filter((key) => WRAPPER_KEYWORD.test(key)) : []),
    ];
    const value = withoutProperties(
      beta || keywords ? withFormatMoved(written, beta || Boolean(formatted)) : written,
      dropped,
    );
    if (method === BATCH) return { call, value: get(value, "requests") };
    if (!method.streams) return { call, value: method.supplied ? withOpenEnd(value) : value };
    return {
      call,
      value: withProperty(value, "stream", { kind: "boolean", value: true, ...span, derived: true }, span),
    };
  };
  return send(callee, invocation, { body, describe, runsTools: method.runsTools });
}

/** Calls on a thread or a tool runner. */
function continueConversation(callee: Opaque, owner: Opaque, call: Invocation): Term | undefined {
  const { run, scope, span, args } = call;
  const name = plain(keyOf(callee) ?? "");
  const made = originOf(owner, "call");
  if (!made || !startsConversation(keyOf(made.callee) ?? "")) return undefined;
  const role = ADDING.get(name);
  if (role) for (const { term } of args) noteFragment(scope, term, { role });
  if (role) return resultOf(callee, call);
  if (name === "update") made.args = [opaque(span), opaque(span)];
  const [params, threadOptions] = made.args;
  if (!THREAD_TURNS.has(name) || !params || keyOf(made.callee) !== "thread") return undefined;
  const [messages, overrides, turnOptions] = args.map((item) => item.term);
  const options = [turnOptions, threadOptions];
  const base = spreadFields(run, noFields(), params, span);
  const fields = overrides ? spreadFields(run, base, overrides, span) : base;
  const list = messages?.kind === "object" ? run.derivedList(messages, [{ term: messages }]) : messages;
  const turn = list?.kind === "array" ? list : run.derivedList(span, [{ term: gapOf(list ?? span) }]);
  fields.entries.set("messages", entryAt(turn, turn));
  const method: Method = { endpoint: "messages", drops: ["unsupportedRequestBehavior"], continues: true };
  method[name === "stream" ? "streams" : "waits"] = true;
  const client = clientOf(ownerOf(made.callee));
  return sendParams(callee, call, { method, params: run.derivedDict(span, fields), options, client, beta: true });
}

function middlewareIn(options: Term | undefined): Term[] {
  const list = fieldOf(options, "middleware");
  return list && !isNullish(list) ? termsIn(list) : [];
}

function plain(name: string): string {
  return name.replaceAll("_", "").toLowerCase();
}

/** What stands before `beta` or `messages`. */
function ownerOf(callee: Term): Term {
  const owner = parentOf(callee) ?? callee;
  return owner !== callee && /^(beta|messages|batches|with_\w+_response)$/.test(keyOf(owner) ?? "")
    ? ownerOf(owner)
    : owner;
}

function isForClaude(client: Client | undefined, params: Term, { scope }: Invocation): boolean {
  // Instructor patches the client, and builds the request itself.
  if (fieldOf(params, "response_model")) return false;
  if (isSdk(client?.library)) return true;
  const hasSdk = scope.program.imports.some(isSdk);
  return leavesOf(params).some((body) => {
    if (body.kind !== "object") return hasSdk && body.kind === "unknown";
    if (!fieldOf(body, "messages") && RECORD_KEYS.some((key) => fieldOf(body, key))) return false;
    const keys = REQUEST_KEYS.filter((key) => fieldOf(body, key));
    if (hasSdk) return keys.length > 0 || body.content.entries.size === 0 || isHalfTyped(body);
    const models = leavesOf(fieldOf(body, "model") ?? body);
    return (
      models.some((model) => textOf(model)?.includes("claude")) ||
      keys.length > 2 ||
      (keys.length > 1 && body.content.rest)
    );
  });
}

function isHalfTyped({ content }: Dict): boolean {
  const [first, second] = content.entries.keys();
  return (
    first !== undefined && second === undefined && REQUEST_KEYS.some((key) => key.startsWith(first) && first !== "to")
  );
}

function fieldSpansOf(term: Term): Span[] {
  return term.kind === "object" ? Array.from(term.content.entries.values(), spanOf) : [];
}

/** The SDK sends `output_format` as `output_config.format`. Outside the beta client it takes only a class there. */
function withFormatMoved(body: Value, takesFormat: boolean): Value {
  const written = body.kind === "object" ? body.properties.find(({ key }) => key === "output_format") : undefined;
  const config = get(body, "output_config");
  if (!written || isUnset(written.value) || (!takesFormat && isSet(written.value)) || isSet(get(config, "format")))
    return body;
  const format = { ...written, key: "format" };
  const rest = withoutProperties(body, ["output_format"]);
  if (config.kind === "absent") return withProperty(rest, "output_config", objectAt(written, [format]), written);
  if (config.kind !== "object") return rest;
  const value = { ...config, properties: [...config.properties.filter(({ key }) => key !== "format"), format] };
  return withChanged(rest, "output_config", () => value);
}

/** A thread's first messages are only sent together with later ones. */
function withOpenEnd(body: Value): Value {
  return withChanged(body, "messages", (list) =>
    list.kind === "array" ? { ...list, items: [...list.items, { kind: "unknown", gap: true, ...spanOf(list) }] } : list,
  );
}

/** The names from the last call result or variable on: `beta`, `messages`, `create`. */
function namesOf(callee: Term): string[] {
  const member = originOf(callee, "member");
  return member?.key === undefined ? [] : [...namesOf(member.parent), member.key];
}

/** The header that the SDK makes of `betas`, and of the betas that a method adds by itself. */
function betaHeader(body: Value, added: string[], span: Span): Value {
  const betas = get(body, "betas");
  if (betas.kind === "absent" && added.length === 0) return ABSENT;
  const at = betas.end > 0 ? betas : span;
  const extra = added.map((value): Value => ({ kind: "string", value, ...spanOf(span) }));
  const items = betas.kind === "string" ? [betas] : itemsOf(betas);
  return objectAt(span, [
    propertyAt(at, "anthropic-beta", { kind: "array", ...spanOf(at), items: [...items, ...extra] }),
  ]);
}
