import { once } from "node:events";
import { createServer } from "node:http";
import Anthropic from "@anthropic-ai/sdk";
import { afterAll, beforeAll, beforeEach, describe, expect, it, vi } from "vitest";
import { check, checkedFetch, ToolcheckError } from "../../server/src/library";
import { assistant, request, tool, toolUse, user } from "../support/cases";

const unanswered = request({ messages: [user("Weather?"), assistant([toolUse()]), user("Well?")] });

describe("check", () => {
  it("gives each finding its path, and leaves the body alone", () => {
    const body = structuredClone(unanswered);
    expect(check(body)).toMatchObject([
      { rule: "missing-tool-result", severity: "error", path: expect.stringMatching(/^messages\.1\.content\.0/) },
    ]);
    expect(body).toEqual(unanswered);
  });

  it("takes lists and batches", () => {
    const bad = tool({ name: "a.b" });
    expect(check([tool(), bad])).toMatchObject([{ keys: [1, "name"] }]);
    expect(check(unanswered.messages.slice(0, 2))).toEqual([]);
    expect(check({ requests: [{ custom_id: "a", params: request({ tools: [bad] }) }] })).toMatchObject([
      { path: "requests.0.params.tools.0.name" },
    ]);
  });

  it("sees a body as JSON.stringify would", () => {
    const runnable = { ...tool(), run: () => "", parse: () => "" };
    const content = { toJSON: () => "Hi" };
    expect(check({ ...request({ tools: [runnable], messages: [user(content)] }), system: undefined })).toEqual([]);
  });

  it("follows its options", () => {
    const body = request({ model: "claude-sonnet-4-6", temperature: 0, tools: [tool({ description: undefined })] });
    const severities = (options) => check(body, options).map(({ severity }) => severity);
    expect(severities({})).toEqual(["warning"]);
    expect(severities({ apiVersion: "2026-10-21" })).toEqual(["error"]);
    expect(severities({ apiVersion: "2023-06-01", hints: true })).toEqual(["hint"]);
    expect(severities({ rules: { [check(body)[0].rule]: "off" } })).toEqual([]);
  });

  it.each([null, undefined, "text", 7])("says that %j is no request", (body) => {
    expect(check(body)).toMatchObject([{ severity: "error", path: "" }]);
  });

  it("refuses a body that holds itself", () => {
    const body = request();
    body.metadata = body;
    expect(check(body)).toMatchObject([{ rule: "limit-exceeded" }]);
  });
});

describe("checkedFetch with the SDK", () => {
  const received = [];
  const server = createServer(async (incoming, response) => {
    received.push({ url: incoming.url, body: Buffer.concat(await incoming.toArray()).toString() });
    response.setHeader("content-type", "application/json").end('{"type":"message","content":[],"data":[]}');
  });
  let baseURL;
  const client = (options) => new Anthropic({ apiKey: "test", baseURL, fetch: checkedFetch(options) });
  beforeAll(async () => {
    await once(server.listen(0, "127.0.0.1"), "listening");
    baseURL = `http://127.0.0.1:${server.address().port}`;
  });
  afterAll(() => server.close());
  beforeEach(() => {
    received.length = 0;
  });

  it("reports a doomed request and still sends it as it is", async () => {
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    await client().messages.create(unanswered);
    expect(warn.mock.calls).toEqual([[expect.stringContaining("missing-tool-result")]]);
    expect(received).toEqual([{ url: "/v1/messages", body: JSON.stringify(unanswered) }]);
    warn.mockRestore();
  });

  it("makes the SDK throw at once, with nothing sent", async () => {
    const onFindings = vi.fn();
    const error = await client({ throwOnError: true, onFindings })
      .messages.create(unanswered)
      .catch((thrown) => thrown);
    expect(error).toBeInstanceOf(Anthropic.BadRequestError);
    expect(error.details.findings).toMatchObject([{ rule: "missing-tool-result" }]);
    expect([onFindings.mock.calls.length, received]).toEqual([1, []]);
  });

  it("throws for a plain call, also with a Request", async () => {
    const send = checkedFetch({ throwOnError: true });
    const post = (body) => new Request(`${baseURL}/v1/messages`, { method: "POST", body: JSON.stringify(body) });
    await expect(send(post(unanswered))).rejects.toBeInstanceOf(ToolcheckError);
    await send(post(request()));
    expect(received).toEqual([{ url: "/v1/messages", body: JSON.stringify(request()) }]);
  });

  it("sees the real headers and endpoint", async () => {
    const onFindings = vi.fn();
    // Behind another host, a gateway might add the header. So the client names the API, and the stub answers.
    const fetch = checkedFetch({ onFindings, fetch: async () => Response.json({ content: [] }) });
    const { beta, messages } = new Anthropic({ apiKey: "test", baseURL: "https://api.anthropic.com", fetch });
    const body = request({ context_management: { edits: [{ type: "clear_tool_uses_20250919" }] } });
    await beta.messages.create({ ...body, betas: ["context-management-2025-06-27"] });
    await messages.countTokens(request({ max_tokens: undefined }));
    expect(onFindings).not.toHaveBeenCalled();
    await beta.messages.create(body);
    expect(onFindings.mock.calls[0][0]).toMatchObject([{ rule: "missing-beta" }]);
  });

  it("passes other calls through with the very same arguments", async () => {
    const inner = vi.fn(async () => new Response());
    const send = checkedFetch({ fetch: inner, throwOnError: true });
    const body = JSON.stringify(unanswered);
    for (const [url, init] of [
      ["/v1/chat/completions", { method: "POST", body }],
      ["/v1/messages/batches", undefined],
      ["/v1/messages", { method: "POST", body: "{" }],
    ]) {
      await send(baseURL + url, init);
      expect(inner.mock.lastCall[1]).toBe(init);
    }
    expect(inner).toHaveBeenCalledTimes(3);
  });
});
