import { quote } from "shell-quote";
import type { WireRequest } from "../../../server/src/lsp/test-run-protocol";
import type { JsonObject } from "../../../server/src/values/value";
import { isObject } from "./json";
import type { Destination } from "./sending/destination";
import { headersOf, MESSAGES_PATH, streamedBody } from "./sending/wire";

const MASK = "REDACTED";
const API_KEY = /sk-ant-[\w-]+/g;
/** The user information and the query values of a URL, where some MCP servers take their token. */
const URL_SECRET = /(?<=\/\/)[^/@]+(?=@)|(?<=[?&][^=&]+=)[^&#]+/g;

/** The body that a test request sends, with its secrets masked. */
export function previewOf({ body }: WireRequest): string {
  return maskedJson(streamedBody(body));
}

/** A command for a POSIX shell, which takes the key from its own environment. */
export function curlOf(request: WireRequest, destination: Destination): string {
  const headers = Object.entries(headersOf(request, destination));
  return [
    `curl --no-buffer ${quote([destination.baseUrl + MESSAGES_PATH])}`,
    '--header "authorization: Bearer $ANTHROPIC_API_KEY"',
    ...headers.map(([name, value]) => `--header ${quote([`${name}: ${value}`])}`),
    // A quoted here-document expands nothing and has no length limit, and no line of JSON can be its end marker.
    `--data-binary @- <<'JSON'\n${previewOf(request)}\nJSON\n`,
  ].join(" \\\n  ");
}

export function maskedJson(body: JsonObject): string {
  const servers = body.mcp_servers;
  const masked = servers === undefined ? body : { ...body, mcp_servers: JSON.parse(JSON.stringify(servers, maskServer)) };
  return JSON.stringify(masked, null, 2).replace(API_KEY, MASK);
}

function maskServer(key: string, value: unknown): unknown {
  if (key === "url" && typeof value === "string") return value.replace(URL_SECRET, MASK);
  return /token|authorization/i.test(key) && value !== null && !isObject(value) ? MASK : value;
}
