import { quote } from "shell-quote";
import type { WireRequest } from "../../../server/src/lsp/test-run-protocol";
import type { JsonObject } from "../../../server/src/values/value";
import { isObject } from "./json";
import type { Destination } from "./sending/destination";
import { headersOf, MESSAGES_PATH, streamedBody } from "./sending/wire";

const MASK = "REDACTED";
/** Not the end of a word such as "task-ant-colony". The letter of an escape such as `\n` belongs to no word. */
const API_KEY = /(?<!(?<!\\)[a-z])sk-ant-[\w-]+/g;
/** A URL's user information, query values and long path segments, where some MCP servers take their token. */
const URL_SECRET = /(?<=\/\/)[^/@]+(?=@)|(?<=[?&][^=&]+=)[^&#]+|(?<=[^/]\/)[^/?#]{24,}/g;

/** The body that a test request sends, with its secrets masked, under comments that give the address and headers. */
export function previewOf(request: WireRequest, destination: Destination, notes: string[]): string {
  const comments = [`POST ${destination.baseUrl}${MESSAGES_PATH}`, ...headerLines(request, destination), ...notes];
  const lines = comments.map((comment) => `// ${comment.replace(/\s+/g, " ").replace(API_KEY, MASK)}`);
  return `${lines.join("\n")}\n${maskedJson(streamedBody(request.body))}\n`;
}

/** A command for a POSIX shell, which takes the key from its own environment. */
export function curlOf(request: WireRequest, destination: Destination): string {
  return [
    `curl --no-buffer ${quote([destination.baseUrl + MESSAGES_PATH])}`,
    '--header "authorization: Bearer $ANTHROPIC_API_KEY"',
    ...headerLines(request, destination).map((header) => `--header ${quote([header])}`),
    // A quoted here-document expands nothing and has no length limit, and no line of JSON can be its end marker.
    `--data-binary @- <<'JSON'\n${maskedJson(streamedBody(request.body))}\nJSON\n`,
  ].join(" \\\n  ");
}

export function maskedJson(body: JsonObject): string {
  const servers = body.mcp_servers;
  const masked =
    servers === undefined ? body : { ...body, mcp_servers: JSON.parse(JSON.stringify(servers, maskServer)) };
  return JSON.stringify(masked, null, 2).replace(API_KEY, MASK);
}

function headerLines(request: WireRequest, destination: Destination): string[] {
  return Object.entries(headersOf(request, destination)).map(([name, value]) => `${name}: ${value}`);
}

function maskServer(key: string, value: unknown): unknown {
  if (key === "url" && typeof value === "string") return value.replace(URL_SECRET, MASK);
  return /token|authorization/i.test(key) && value !== null && !isObject(value) ? MASK : value;
}
