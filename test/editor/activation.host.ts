// These need a window in which nothing has run yet, so the file's name sorts first.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { extensions, Position, window } from "vscode";
import { open, problemsOf } from "./harness/host";
import { environmentOf, serverIds } from "./harness/server-process";
import { eventually } from "./harness/suites.mjs";

const type = (text) => window.activeTextEditor.edit((builder) => builder.insert(new Position(0, 0), text));

export default {
  async "a window with no Claude code starts no server"() {
    await open("settings.json", '{ "name": "app", "messages": [] }');
    await open("app.ts", "export const messages = [];\n");
    await type("// More.\n");
    await eventually(() => assert(extensions.getExtension("toolcheck.toolcheck").isActive));
    await sleep(2000);
    assert.deepEqual(serverIds(), []);
  },

  async "typing a request starts it"() {
    const document = await open("typed.json", "");
    await type('{ "model": "claude-2.1", "max_tokens": 9, "messages": [{ "role": "user", "content": "Hi" }] }');
    await eventually(() => assert.equal(problemsOf(document.uri)[0]?.code.value, "retired-model"));
    assert.equal(serverIds().length, 1);
  },

  async "the server's environment holds no ANTHROPIC_* variable"() {
    assert(process.env.ANTHROPIC_AUTH_TOKEN);
    const environment = environmentOf(serverIds()[0]);
    assert(environment.includes(" PATH="));
    assert(!environment.includes("ANTHROPIC_"));
  },
};
