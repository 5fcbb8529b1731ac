import type { ModelTable } from "../../catalog/models";
import { defaultModel, MAX_TOKENS, QUESTION, requestDraft, TOOL_NAME, toolDraft } from "./drafts";
import { tabStop } from "./suggestion";

/** Code that starts a request from nothing, with its tab stops marked. */
export interface Starters {
  /** What a new file needs ahead of the others. */
  preamble: string;
  request: string;
  agentLoop?: string;
}

const STARTERS = new Map<string, (models: ModelTable) => Starters>([
  ["json", json],
  ["jsonc", json],
  ["typescript", (models) => script(models, (type) => `: ${type}`)],
  ["typescriptreact", (models) => script(models, (type) => `: ${type}`)],
  ["javascript", (models) => script(models, () => "")],
  ["javascriptreact", (models) => script(models, () => "")],
  ["python", python],
  ["notebook", python],
]);

export function startersOf(languageId: string, models: ModelTable): Starters | undefined {
  return STARTERS.get(languageId)?.(models);
}

function json(models: ModelTable): Starters {
  const { messages, ...settings } = requestDraft(models);
  return { preamble: "", request: JSON.stringify({ ...settings, tools: [toolDraft()], messages }, null, 2) };
}

function script(models: ModelTable, annotate: (type: string) => string): Starters {
  const model = tabStop(defaultModel(models));
  const tools = JSON.stringify([toolDraft()], null, 2).replace(/"([^" ]+)":/g, "$1:");
  return {
    preamble: 'import Anthropic from "@anthropic-ai/sdk";\n\nconst client = new Anthropic();\n\n',
    request: `const response = await ${tabStop("client")}.messages.create({
  model: "${model}",
  max_tokens: ${MAX_TOKENS},
  messages: [{ role: "user", content: "${tabStop(QUESTION)}" }],
});`,
    agentLoop: `const tools${annotate("Anthropic.Tool[]")} = ${tools};

async function runTool(name${annotate("string")}, input${annotate("unknown")})${annotate("Promise<string>")} {
  if (name === "${tabStop(TOOL_NAME)}") return ${tabStop("JSON.stringify(input)")};
  throw new Error(\`There is no tool called \${name}.\`);
}

const messages${annotate("Anthropic.MessageParam[]")} = [{ role: "user", content: "${tabStop(QUESTION)}" }];

for (let turn = 0; turn < ${tabStop("20")}; turn++) {
  const response = await ${tabStop("client")}.messages.create({
    model: "${model}",
    max_tokens: ${MAX_TOKENS},
    tools,
    messages,
  });
  if (response.stop_reason !== "tool_use" && response.stop_reason !== "pause_turn") {
    for (const block of response.content) if (block.type === "text") console.log(block.text);
    if (response.stop_reason !== "end_turn") console.warn(\`Stopped early: \${response.stop_reason}\`);
    break;
  }
  // The whole reply goes back, thinking included.
  messages.push({ role: "assistant", content: response.content });
  if (response.stop_reason === "pause_turn") continue;

  // Every call gets its result, all in one message.
  const results${annotate("Anthropic.ToolResultBlockParam[]")} = [];
  for (const block of response.content) {
    if (block.type !== "tool_use") continue;
    try {
      results.push({ type: "tool_result", tool_use_id: block.id, content: await runTool(block.name, block.input) });
    } catch (error) {
      results.push({ type: "tool_result", tool_use_id: block.id, content: String(error), is_error: true });
    }
  }
  messages.push({ role: "user", content: results });
}`,
  };
}

function python(models: ModelTable): Starters {
  const model = tabStop(defaultModel(models));
  return {
    preamble: "import anthropic\n\nclient = anthropic.Anthropic()\n\n",
    request: `response = ${tabStop("client")}.messages.create(
    model="${model}",
    max_tokens=${MAX_TOKENS},
    messages=[{"role": "user", "content": "${tabStop(QUESTION)}"}],
)`,
    agentLoop: `tools = ${JSON.stringify([toolDraft()], null, 4)}


def run_tool(name, arguments):
    if name == "${tabStop(TOOL_NAME)}":
        return ${tabStop("str(arguments)")}
    raise ValueError(f"There is no tool called {name}.")


messages = [{"role": "user", "content": "${tabStop(QUESTION)}"}]

for _ in range(${tabStop("20")}):
    response = ${tabStop("client")}.messages.create(
        model="${model}",
        max_tokens=${MAX_TOKENS},
        tools=tools,
        messages=messages,
    )
    if response.stop_reason not in ("tool_use", "pause_turn"):
        for block in response.content:
            if block.type == "text":
                print(block.text)
        if response.stop_reason != "end_turn":
            print(f"Stopped early: {response.stop_reason}")
        break
    # The whole reply goes back, thinking included.
    messages.append({"role": "assistant", "content": response.content})
    if response.stop_reason == "pause_turn":
        continue

    # Every call gets its result, all in one message.
    results = []
    for block in response.content:
        if block.type != "tool_use":
            continue
        try:
            output = run_tool(block.name, block.input)
            results.append({"type": "tool_result", "tool_use_id": block.id, "content": output})
        except Exception as error:
            results.append({"type": "tool_result", "tool_use_id": block.id, "content": repr(error), "is_error": True})
    messages.append({"role": "user", "content": results})`,
  };
}
