import http from "node:http";
import https from "node:https";
import { Readable } from "node:stream";

/**
 * A POST that answers like `fetch`. Every supported VS Code applies its proxy and certificate settings to Node's
 * `http` and `https` modules, but only the newer ones do so for `fetch`. These modules also never follow a redirect.
 */
export function editorFetch(url: string, headers: Record<string, string>, init: RequestInit): Promise<Response> {
  return new Promise<http.IncomingMessage>((resolve, reject) => {
    const options = { method: "POST", headers, signal: init.signal ?? undefined };
    (url.startsWith("https:") ? https : http).request(url, options, resolve).on("error", reject).end(init.body);
  }).then(toResponse);
}

function toResponse(answer: http.IncomingMessage): Response {
  const headers = Object.entries(answer.headers).map(([name, value]): [string, string] => [name, String(value)]);
  return new Response(Readable.toWeb(answer) as ReadableStream, { status: answer.statusCode, headers });
}
