import { describe, expect, test } from "vitest";
import { tokenize, tokenizeHostOnly } from "./tokenizer";

const JSON_BLOCKS = `{ "type": "tool_use", "id": "toolu_01A-b", "tool_use": 1, "disable_parallel_tool_use": true,
  "a": ["web_search_tool_result", "srvtoolu_9", "a tool_use", "tool_use, then", "say \\"tool_use\\"", "tool_use_id"] }`;
const JSON_COMMENTS = `// toolcheck-ignore invalid-tool-name, unknown-model
/* toolcheck-ignore-file retired-model */
// about toolcheck-ignore "tool_use"
["// toolcheck-ignore inside-a-string"]`;
const SCRIPT = `// toolcheck-ignore invalid-tool-name, unknown-model
/* toolcheck-ignore-file retired-model */
const block = { type: 'tool_use', id: "toolu_01A-b" }, tool_use = [\`web_search_tool_result\`, "srvtoolu_9"];
// about toolcheck-ignore "tool_use"
const text = \`\${tool_use} 'tool_use' // toolcheck-ignore inside-a-string\`;`;
const HASH_COMMENTS = `# toolcheck-ignore invalid-tool-name, unknown-model
# toolcheck-ignore-file retired-model
# about toolcheck-ignore "tool_use"`;
const PYTHON = `${HASH_COMMENTS}
block = {"type": 'tool_use', "id": "toolu_01A-b"}
tool_use = ["web_search_tool_result", "srvtoolu_9", "say 'tool_use'", "# toolcheck-ignore inside-a-string"]`;
const YAML = `${HASH_COMMENTS}
- type: tool_use # a call
  id: "toolu_01A-b"
  tool_use: tool_use is a type
- { type: web_search_tool_result, tool_use_id: srvtoolu_9 }`;

const BLOCKS = ["block tool_use", "call-id toolu_01A-b", "block web_search_tool_result", "call-id srvtoolu_9"];
const DIRECTIVES = [
  "ignore toolcheck-ignore",
  "rule invalid-tool-name",
  "rule unknown-model",
  "ignore toolcheck-ignore-file",
  "rule retired-model",
];

const isOurs = (scope) => scope.endsWith(".toolcheck");

/** Themes go by a scope's first parts; the rest only names the dialect. */
const hostScopes = (scopes) => scopes.filter((scope) => !isOurs(scope)).map((scope) => scope.split(".", 3).join("."));

const hostScopesByCharacter = (tokens) =>
  tokens.flatMap(({ text, scopes }) => [...text].map((character) => [character, ...hostScopes(scopes)].join()));

describe.each([
  ...["json", "jsonc", "jsonl"].map((name) => [name, `${JSON_COMMENTS}\n${JSON_BLOCKS}`]),
  ...["typescript", "tsx", "javascript", "jsx"].map((name) => [name, SCRIPT]),
  ["python", PYTHON],
  ["yaml", YAML],
])("%s", (language, source) => {
  test("picks out block types, call ids and ignore comments, and nothing else", async () => {
    const tokens = await tokenize(language, source);
    const picked = tokens.flatMap(({ text, scopes }) =>
      scopes.filter(isOurs).map((it) => `${it.split(".").at(-2)} ${text}`),
    );
    expect(picked).toEqual([...DIRECTIVES, ...BLOCKS]);
  });

  test("leaves every character its host scopes", async () => {
    expect(hostScopesByCharacter(await tokenize(language, source))).toEqual(
      hostScopesByCharacter(await tokenizeHostOnly(language, source)),
    );
  });
});
