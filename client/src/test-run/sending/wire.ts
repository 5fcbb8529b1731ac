import type { WireRequest } from "../../../../server/src/lsp/test-run-protocol";
import type { JsonObject } from "../../../../server/src/values/value";
import type { Destination } from "./destination";

export const MESSAGES_PATH = "/v1/messages";
export const COUNT_PATH = "/v1/messages/count_tokens";

/** Every header of a test request but the key. Sending and previewing share it, so a preview is exact. */
export function headersOf({ version, betas }: WireRequest, { workspaceId }: Destination): Record<string, string> {
  return {
    "content-type": "application/json",
    "anthropic-version": version,
    ...(betas.length > 0 && { "anthropic-beta": betas.join(",") }),
    ...(workspaceId && { "anthropic-workspace-id": workspaceId }),
  };
}

/** A test streams whatever the source says, except a request that only warms the cache, which may not. */
export function streamedBody(body: JsonObject): JsonObject {
  return body.max_tokens === 0 ? body : { ...body, stream: true };
}
