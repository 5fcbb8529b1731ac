import { execFileSync } from "node:child_process";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { plain } from "../../client/src/plain";
import { pageOf } from "../../client/src/test-run/page";
import { curlOf, previewOf } from "../../client/src/test-run/preview";
import { destinationOf } from "../../client/src/test-run/sending/destination";
import { message } from "./mock-api";
import { BODY, KEY } from "./samples";
import { sent, wire } from "./support";

const DESTINATION = destinationOf({ baseUrl: "http://localhost:1", workspaceId: "wrkspc_1" });

test("a preview is the body that is sent, under its address, headers and notes", async () => {
  const { api } = await sent(message([]));
  const preview = previewOf(wire(BODY, { betas: ["one"] }), DESTINATION, ["Two\nlines"]);
  expect(parse(preview)).toEqual(api.requests[0].body);
  expect(preview.split("\n").filter((line) => line.startsWith("//"))).toEqual([
    "// POST http://localhost:1/v1/messages",
    "// content-type: application/json",
    "// anthropic-version: 2026-10-21",
    "// anthropic-beta: one",
    "// anthropic-workspace-id: wrkspc_1",
    "// Two lines",
  ]);
});

test.each([previewOf, curlOf])("%o masks MCP tokens and any key in the body", (show) => {
  const server = {
    type: "url",
    name: "a",
    url: "https://me:hush1@mcp.example/s/hush4aGVsbG8gd29ybGQgYWdhaW4=/mcp?token=hush2",
    authorization_token: "hush3",
  };
  const shown = show(
    wire({ ...BODY, system: `Keys: ${KEY}\n${KEY}. See task-ant-colony.`, mcp_servers: [server] }),
    DESTINATION,
    [],
  );
  expect(shown).not.toMatch(/hush/);
  expect(shown).toContain("Keys: REDACTED\\nREDACTED. See task-ant-colony.");
  expect(shown).toContain("https://REDACTED@mcp.example/s/REDACTED/mcp?token=REDACTED");
});

test.skipIf(process.platform === "win32")("a shell gives curl the user's text as it is", () => {
  const awkward = "it's \"$HOME\" `echo a` $(echo b) \\ !! 世界\nJSON\n'";
  const request = wire({ ...BODY, system: awkward }, { betas: ["a'b $(echo c)"] });
  const script = `curl() { printf '%s\\0' "$@"; cat; }\n${curlOf(request, DESTINATION)}`;
  const words = execFileSync("sh", ["-c", script], { env: { PATH: process.env.PATH, ANTHROPIC_API_KEY: KEY } })
    .toString()
    .split("\0");
  expect(JSON.parse(words.at(-1))).toEqual({ ...request.body, stream: true });
  expect(words).toEqual(
    expect.arrayContaining([
      "http://localhost:1/v1/messages",
      `authorization: Bearer ${KEY}`,
      "anthropic-beta: a'b $(echo c)",
    ]),
  );
});

test("the panel's page may load only its own script and stylesheet", () => {
  const page = pageOf({ script: "own:/panel.js", style: "own:/panel.css", source: "own:" });
  const [, nonce] = /<script nonce="(.+?)"/.exec(page);
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src own:; base-uri 'none'; form-action 'none'`;
  expect(page).toContain(`content="${policy}"`);
});

test("text in a notification cannot become a link or an icon", () => {
  expect(plain("[Click](command:quit) $(bug) f(x)")).toBe("[Click]\u200b(command:quit) $\u200b(bug) f(x)");
});
