import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import http from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { oneAtATime } from "../../client/src/test-run/one-at-a-time";
import { DEFAULT_BASE_URL, destinationOf } from "../../client/src/test-run/sending/destination";
import { clearKey, connect, storeKey } from "../../client/src/test-run/sending/keys";
import { answer, message, refusal, text } from "./mock-api";
import { BODY, KEY } from "./samples";
import { mockApi, runOn, secretStorage, sent, wire } from "./support";

const GATEWAY = "https://gateway.example";
const keyFor = async (baseUrl, { secrets = secretStorage(), environment = {} }) =>
  (await connect({ trusted: true, settings: { baseUrl }, secrets, environment })).key;

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

describe("the base URL", () => {
  test("and the workspace id cannot be set by a repository", () => {
    const { properties } = JSON.parse(readFileSync("package.json", "utf8")).contributes.configuration;
    expect(properties["toolcheck.baseUrl"]).toMatchObject({ scope: "machine", default: DEFAULT_BASE_URL });
    expect(properties["toolcheck.workspaceId"].scope).toBe("machine");
    expect(Object.keys(properties).filter((name) => /key|token|secret/i.test(name))).toEqual([]);
  });

  test.each([
    ["", DEFAULT_BASE_URL],
    [" HTTPS://Gateway.Example:443/claude/ ", `${GATEWAY}/claude`],
    ["http://localhost:8080", "http://localhost:8080"],
    ["http://[::1]:8080/", "http://[::1]:8080"],
  ])("may be %j", (baseUrl, expected) => expect(destinationOf({ baseUrl }).baseUrl).toBe(expected));

  test.each([
    "http://gateway.example",
    "http://localhost.gateway.example",
    "http://127.0.0.1@gateway.example",
    "https://me:secret@gateway.example",
    "https://gateway.example/?to=",
    "file:///etc",
    "gateway.example",
  ])("may not be %s", (baseUrl) => expect(() => destinationOf({ baseUrl })).toThrow(/toolcheck.baseUrl/));
});

describe("a key", () => {
  test("is stored for one origin, and cleared for that one", async () => {
    const secrets = secretStorage();
    await storeKey(secrets, GATEWAY, ` ${KEY}\n`);
    expect(await keyFor(`${GATEWAY}/path`, { secrets })).toBe(KEY);
    for (const other of [DEFAULT_BASE_URL, `${GATEWAY}:8443`])
      await expect(keyFor(other, { secrets })).rejects.toThrow(`No API key is set for ${other}`);
    await clearKey(secrets, GATEWAY);
    await expect(keyFor(GATEWAY, { secrets })).rejects.toThrow("No API key");
  });

  test.each(["", "  ", "sk-ant two", "sk-ant-é"])("is refused when it is %j", async (key) => {
    const secrets = secretStorage();
    await expect(storeKey(secrets, GATEWAY, key)).rejects.toThrow("A key is not empty");
    expect(secrets.stored.size).toBe(0);
  });

  test("comes from ANTHROPIC_API_KEY only for the origin that the environment means it for", async () => {
    const plain = { ANTHROPIC_API_KEY: KEY };
    const forGateway = { ...plain, ANTHROPIC_BASE_URL: `${GATEWAY}/v1` };
    expect(await keyFor(DEFAULT_BASE_URL, { environment: plain })).toBe(KEY);
    expect(await keyFor(GATEWAY, { environment: forGateway })).toBe(KEY);
    await expect(keyFor(GATEWAY, { environment: plain })).rejects.toThrow("No API key");
    for (const environment of [forGateway, { ...plain, ANTHROPIC_BASE_URL: "?" }, { ANTHROPIC_AUTH_TOKEN: KEY }])
      await expect(keyFor(DEFAULT_BASE_URL, { environment })).rejects.toThrow("No API key");
    const secrets = secretStorage({ [`apiKey:${DEFAULT_BASE_URL}`]: "stored" });
    expect(await keyFor(DEFAULT_BASE_URL, { secrets, environment: plain })).toBe("stored");
  });

  test.each([301, 302, 307, 308])("does not follow a %i redirect", async (status) => {
    const other = await mockApi(message([text("Hello")]));
    const { run } = await sent(answer(status, {}, { location: `${other.url}/v1/messages` }));
    expect(other.requests).toEqual([]);
    expect(run.items("failure")).toMatchObject([{ what: expect.stringContaining("redirect") }]);
  });

  test("does not reach the panel when a server repeats it", async () => {
    const { run } = await sent(refusal(400, `Bad header: Bearer ${KEY}`, { "request-id": KEY }));
    expect(JSON.stringify([run.items(), run.controls(), run.outcomes])).not.toContain(KEY);
    expect(run.items("failure")[0].detail).toBe("Bad header: Bearer [key]");
  });
});

describe("a request", () => {
  test("carries the key, version, betas and workspace, and nothing about the machine", async () => {
    const api = await mockApi(message([text("Hello")]));
    const settings = { baseUrl: `${api.url}/claude/`, workspaceId: "wrkspc_1" };
    await runOn(api, wire(BODY, { version: "2023-06-01", betas: ["one", "two"] }), { settings }).send();
    const [{ path, headers, body }] = api.requests;
    const { host, connection, "content-length": length, ...rest } = headers;
    expect(rest).toEqual({
      authorization: `Bearer ${KEY}`,
      "content-type": "application/json",
      "anthropic-version": "2023-06-01",
      "anthropic-beta": "one,two",
      "anthropic-workspace-id": "wrkspc_1",
    });
    expect([path, body]).toEqual(["/claude/v1/messages", { ...BODY, stream: true }]);
  });

  test("is the same, and logs nothing, whatever the environment and a profile on disk say", async () => {
    const [api, decoy] = [await mockApi(message([text("A")]), message([text("B")])), await mockApi()];
    await runOn(api).send();
    const folder = mkdtempSync(join(tmpdir(), "toolcheck-profile-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    mkdirSync(join(folder, "configs"));
    const profile = { base_url: decoy.url, workspace_id: "decoy", authentication: { type: "user_oauth" } };
    writeFileSync(join(folder, "configs/default.json"), JSON.stringify(profile));
    const variables = {
      API_KEY: "decoy",
      AUTH_TOKEN: "decoy",
      BASE_URL: decoy.url,
      CONFIG_DIR: folder,
      CUSTOM_HEADERS: "authorization: Bearer decoy\nx-decoy: 1\nnot a name: 1",
      LOG: "debug",
      OPEN_TELEMETRY: "true",
      PROFILE: "default",
      WORKSPACE_ID: "decoy",
    };
    for (const [name, value] of Object.entries(variables)) vi.stubEnv(`ANTHROPIC_${name}`, value);
    const logs = ["log", "info", "debug", "warn", "error"].map((level) => vi.spyOn(console, level));
    await runOn(api).send();
    expect(api.requests[1]).toEqual(api.requests[0]);
    expect(decoy.requests).toEqual([]);
    expect(logs.flatMap((log) => log.mock.calls)).toEqual([]);
    expect(process.env.ANTHROPIC_CUSTOM_HEADERS).toBe(variables.CUSTOM_HEADERS);
  });

  test("goes through Node's HTTP module with no agent or trust settings of its own, so VS Code's apply", async () => {
    const request = vi.spyOn(http, "request");
    await sent(message([text("Hello")]));
    expect(request.mock.calls.map(([, options]) => Object.keys(options))).toEqual([["method", "headers", "signal"]]);
  });

  test.each([
    ["in Restricted Mode", { trusted: false }, "trust"],
    ["without a key", { secrets: secretStorage() }, "key"],
  ])("is not sent %s", async (_, surroundings, remedy) => {
    const api = await mockApi();
    const run = runOn(api, undefined, surroundings);
    await run.send();
    expect([api.requests, run.actions()[0]]).toEqual([[], remedy]);
  });

  test("is sent once on a double click, even when the first click is done at once", async () => {
    vi.spyOn(performance, "now").mockReturnValue(1000);
    const task = vi.fn(async () => undefined);
    const click = oneAtATime(task);
    await Promise.all([click(), click()]);
    await click();
    expect(task).toHaveBeenCalledTimes(1);
    vi.mocked(performance.now).mockReturnValue(3000);
    await click();
    expect(task).toHaveBeenCalledTimes(2);
  });
});
