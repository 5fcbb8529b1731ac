import { endpointOfUrl } from "../catalog/hosts";
import { spanOf, UNKNOWN } from "../values/access";
import { fromJson } from "../values/from-json";
import { dataOf } from "../values/json";
import { checkSent } from "./findings";
import type { CheckedFetchOptions, Finding } from "./types";

const SDK_HEADER = "x-stainless-retry-count";

/** What `checkedFetch` throws for a request that the API would refuse. */
export class ToolcheckError extends Error {
  override readonly name = "ToolcheckError";
  constructor(readonly findings: Finding[]) {
    super(`The request was not sent, because the API would refuse it:\n${describe(findings)}`);
  }
}

/** A `fetch` that checks each Messages API request before it leaves, and passes every other call through untouched. */
export function checkedFetch(options: CheckedFetchOptions = {}): typeof fetch {
  const { throwOnError, onFindings = throwOnError ? warnUnlessThrown : warn } = options;
  return async (input, init) => {
    const url = typeof input === "string" || input instanceof URL ? String(input) : input.url;
    const findings = await findingsOn(url, input instanceof Request ? input : undefined, init, options);
    if (findings.length > 0) onFindings(findings, { url });
    if (!throwOnError || !findings.some(isError)) return (options.fetch ?? fetch)(input, init);
    const error = new ToolcheckError(findings.filter(isError));
    if (new Headers(init?.headers).has(SDK_HEADER)) return refusal(error);
    throw error;
  };
}

async function findingsOn(
  url: string,
  request: Request | undefined,
  init: RequestInit | undefined,
  options: CheckedFetchOptions,
): Promise<Finding[]> {
  const endpoint = endpointOfUrl(url);
  if (!endpoint || (init?.method ?? request?.method)?.toUpperCase() !== "POST") return [];
  const text = init?.body ?? (await request?.clone().text());
  const body = typeof text === "string" ? parseObject(text) : undefined;
  if (!body) return [];
  const headers = fromJson(Object.fromEntries(new Headers(init?.headers ?? request?.headers)));
  return checkSent(body, { span: spanOf(UNKNOWN), endpoint, url: fromJson(url), headers }, options);
}

/** What is not a JSON object is the server's to refuse. */
function parseObject(text: string): object | undefined {
  const body = dataOf(text);
  return typeof body === "object" && body !== null && !Array.isArray(body) ? body : undefined;
}

/** The SDK takes whatever `fetch` throws for a lost connection and retries it. Given this, it throws at once. */
function refusal({ message, findings }: ToolcheckError): Response {
  const error = { type: "invalid_request_error", message, details: { error_code: "toolcheck", findings } };
  return Response.json({ type: "error", error }, { status: 400, headers: { "x-should-retry": "false" } });
}

function warn(findings: Finding[]): void {
  console.warn(`toolcheck:\n${describe(findings)}`);
}

function warnUnlessThrown(findings: Finding[]): void {
  if (!findings.some(isError)) warn(findings);
}

function describe(findings: Finding[]): string {
  return findings
    .map(({ severity, path, message, rule }) => `  ${severity} at ${path || "the body"}: ${message} (${rule})`)
    .join("\n");
}

function isError({ severity }: Finding): boolean {
  return severity === "error";
}
