import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import { ConfigurationTarget, commands, workspace } from "vscode";
import { answer } from "../test-run/mock-api";
import { BODY, KEY } from "../test-run/samples";
import { open } from "./harness/host";
import { eventually } from "./harness/suites.mjs";

const configure = (name, value) => workspace.getConfiguration().update(name, value, ConfigurationTarget.Global);

export default {
  async "trusts a server when VS Code's certificate setting does"() {
    const { key, cert } = selfSigned();
    const seen = [];
    const server = https.createServer({ key, cert }, (request, response) => {
      seen.push(request.headers.authorization);
      answer(200, { input_tokens: 1 })(response);
    });
    let closed = 0;
    server.on("connection", (socket) => socket.on("close", () => closed++));
    // In a test, VS Code counts these among the system's certificates.
    https.globalAgent.testCertificates = [cert];
    await pointedAt(server, "127.0.0.1", async () => {
      await configure("http.systemCertificates", false);
      await countUntil(() => closed > 0);
      assert.deepEqual(seen, []);
      await configure("http.systemCertificates", undefined);
      await countUntil(() => seen.length > 0);
      assert.deepEqual(seen, [`Bearer ${KEY}`]);
    });
  },

  async "goes through VS Code's proxy, which never sees the key"() {
    const tunnels = [];
    const proxy = http.createServer().on("connect", ({ headers }, socket) => {
      tunnels.push(headers);
      socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    });
    // VS Code uses no proxy for 127.0.0.1, so the base URL spells this same server's address in another way.
    await pointedAt(proxy, "[::ffff:7f00:1]", async () => {
      await configure("http.proxy", `http://127.0.0.1:${proxy.address().port}`);
      await countUntil(() => tunnels.length > 0);
      assert.ok(!JSON.stringify(tunnels).includes(KEY));
    });
  },
};

/** The key comes from the environment, which means it for this server alone. */
async function pointedAt(server, host, test) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `https://${host}:${server.address().port}`;
  Object.assign(process.env, { ANTHROPIC_API_KEY: KEY, ANTHROPIC_BASE_URL: origin });
  try {
    await configure("toolcheck.baseUrl", origin);
    await open("network.json", JSON.stringify(BODY));
    await test();
  } finally {
    delete process.env.ANTHROPIC_API_KEY;
    delete process.env.ANTHROPIC_BASE_URL;
    for (const name of ["toolcheck.baseUrl", "http.proxy", "http.systemCertificates"]) await configure(name, undefined);
    server.close().closeAllConnections();
  }
}

/** A command that follows another at once is taken for a double click. */
function countUntil(hasArrived) {
  return eventually(async () => {
    if (!hasArrived()) await commands.executeCommand("toolcheck.countTokens");
    assert.ok(hasArrived());
  });
}

function selfSigned() {
  const words = "req -x509 -newkey rsa:2048 -nodes -keyout - -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
  const pem = execFileSync("openssl", words.split(" "), { stdio: "pipe" }).toString();
  return { key: pem, cert: pem.slice(pem.indexOf("-----BEGIN CERTIFICATE")) };
}
