/** Agents with faults of each origin: the rules, a dispatcher, the code around a call, and an ignore comment. */
export const FAULTY_SCRIPT = `import Anthropic from "@anthropic-ai/sdk";
type Tools = Anthropic.Tool[];
const client = new Anthropic();
const LIMIT = 500;
const tools: Tools = [
  {
    name: "find page",
    description: "Finds a page by the words in its title, and gives its address and its first lines.",
    input_schema: { type: "object", properties: { words: { type: "string" } }, required: ["word"] },
  },
  {
    name: "read_page",
    description: "Reads.",
    input_schema: { type: "object", properties: { address: { type: "string" } } },
  },
  // toolcheck-ignore invalid-tool-name
  { name: "a.b", description: "Saves a page for later use.", input_schema: { type: "object" } },
];

function run(name, input) {
  if (name === "find page") return search(input.words);
  if (name === "a.b") return save(input);
  if (name === "read_page") {
    log("Reading the page that was asked for");
    return read(input.address);
  }
  throw new Error("Unknown tool");
}

class Report {
  lines = 0;

  print(width) {
    const rule = "=".repeat(width);
    /* The rule comes first. */
    console.log(rule);
    this.lines += 1;
  }
}

export async function chat(question, user) {
  const messages = [{ role: "user", content: question }];
  const system = \`Hello, \${user}. Answer in one or two short sentences.\`;
  for (let round = 0; round < 9; round++) {
    const started = Date.now();
    const reply = await client.messages.create({
      model: "claude-sonnet-5",
      max_tokens: LIMIT,
      temperature: 7,
      system,
      tools,
      messages,
    });
    log(started);
    if (reply.stop_reason !== "tool_use") return reply;
    messages.push({ role: "assistant", content: reply.content });
    const calls = reply.content.filter((block) => block.type === "tool_use");
    const content = calls.map((call) => ({ type: "tool_result", tool_use_id: call.id, content: run(call.name, call.input) }));
    messages.push({ role: "user", content });
  }
}
`;

export const FAULTY_PYTHON = `import anthropic
from anthropic.types import ToolParam

client = anthropic.Anthropic()
LIMIT = 500
TOOLS: list[ToolParam] = [
    {
        "name": "find page",
        "description": "Finds a page by the words in its title, and gives its address and its first lines.",
        "input_schema": {"type": "object", "properties": {"words": {"type": "string"}}, "required": ["word"]},
    },
    {
        "name": "read_page",
        "description": "Reads.",
        "input_schema": {"type": "object", "properties": {"address": {"type": "string"}}},
    },
    # toolcheck-ignore invalid-tool-name
    {"name": "a.b", "description": "Saves a page for later use.", "input_schema": {"type": "object"}},
]

def run(name, args):
    """Runs one tool."""
    if name == "find page":
        return search(args["words"])
    if name == "a.b":
        return save(args)
    if name == "read_page":
        log("Reading the page that was asked for")
        return read(args["address"])
    raise ValueError("Unknown tool")

class Report:
    width = 80

    def show(self):
        rule = "=" * self.width
        # The rule comes first.
        with lock:
            print(rule)

def chat(question, user):
    messages = [{"role": "user", "content": question}]
    system = f"Hello, {user}. Answer in one or two short sentences."
    while True:
        started = now()
        reply = client.messages.create(
            model="claude-sonnet-5",
            max_tokens=LIMIT,
            temperature=7,
            system=system,
            tools=TOOLS,
            messages=messages,
        )
        log(started)
        if reply.stop_reason != "tool_use":
            return reply
        messages.append({"role": "assistant", "content": reply.content})
        calls = [block for block in reply.content if block.type == "tool_use"]
        content = [{"type": "tool_result", "tool_use_id": call.id, "content": run(call.name, call.input)} for call in calls]
        messages.append({"role": "user", "content": content})
`;
