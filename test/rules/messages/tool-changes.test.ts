import { answered, chat, QUESTION, search, searchResult, system, WEB_SEARCH } from "../../support/conversations";
import { assistant, at, flags, quiet, tool, toolResult, toolUse, UNKNOWN_SPREAD, user } from "../../support/rules";

const TOOLS = { model: "claude-opus-5-5", tools: [tool()] };
const change = (type, name) => ({ type, tool: { type: "tool_reference", name } });
const define = (definition) => ({ type: "tool_addition", tool: { type: "tool_definition", definition } });
const found = (tool_name, fields = TOOLS) =>
  answered([toolResult({ content: [{ type: "tool_reference", tool_name }] })], fields);

flags("unknown-tool-reference", "a slip in a search's result", found(at("get_wether")), {
  fixed: found("get_weather"),
});
flags("unknown-tool-reference", "a tool that is gone", found(at("book_table")), {
  fixed: answered([toolResult({ content: [] })], TOOLS),
});
flags("unknown-tool-reference", "a removal", chat([system([change("tool_removal", at("book_table"))])], TOOLS), {
  fixed: chat([], TOOLS),
});
flags(
  "unknown-tool-reference",
  "defined only later",
  chat(
    [
      system([change("tool_addition", at("book_table"))]),
      assistant("Yes."),
      QUESTION,
      system([define(tool({ name: "book_table" }))]),
    ],
    TOOLS,
  ),
);
flags(
  "unknown-tool-reference",
  "an MCP server",
  chat([system([{ type: "tool_addition", tool: { type: "mcp_toolset_reference", server_name: at("files") } }])], TOOLS),
);
flags(
  "unknown-tool-reference",
  "a gap may define it",
  chat([UNKNOWN_SPREAD, system([change("tool_removal", at("book_table"))])], TOOLS),
  { level: "warning" },
);

flags(
  "invalid-tool-change",
  "the name of another kind of tool",
  chat([system([define(tool({ name: at("web_search") }))])], { ...TOOLS, tools: [WEB_SEARCH] }),
);
flags(
  "invalid-tool-change",
  "during a pause",
  chat([assistant([search(), searchResult()]), system([change(at("tool_removal"), "get_weather")])], TOOLS),
);
flags(
  "invalid-tool-change",
  "the computer tool inline",
  chat(
    [
      system([
        define({ type: at("computer_20251124"), name: "computer", display_width_px: 800, display_height_px: 600 }),
      ]),
    ],
    { model: "claude-opus-4-8" },
  ),
);

quiet("a tool defined anew", chat([system([define(tool())])], TOOLS));
quiet(
  "a reference to an inline tool",
  chat(
    [
      system([define(tool({ name: "book_table" }))]),
      assistant("Yes."),
      QUESTION,
      system([change("tool_removal", "book_table")]),
    ],
    TOOLS,
  ),
);
quiet("tools that cannot be seen", found("book_table", { ...TOOLS, tools: [tool(), UNKNOWN_SPREAD] }));

const BOOKING = tool({ name: "book_table" });
const compacted = (fields, ...messages) => ({
  ...chat([], fields),
  messages: [
    assistant([{ type: "compaction", content: "A trip.", signature: "EpQB", tool_changes: [define(BOOKING)] }]),
    QUESTION,
    ...messages,
  ],
});
quiet(
  "forcing a tool that a compaction carries",
  compacted({ tools: [tool()], tool_choice: { type: "tool", name: BOOKING.name } }),
);
quiet("forcing any tool when a compaction carries them all", compacted({ tool_choice: { type: "any" } }));
quiet(
  "a running call of a tool that a compaction carries",
  compacted(
    { tools: [{ type: "wait_20261101", name: "wait" }] },
    assistant([toolUse({ name: BOOKING.name })]),
    user([toolResult({ status: "running" })]),
  ),
);
const executor = (type) => ({ type, name: "code_execution" });
quiet(
  "code execution that is upgraded for a web tool",
  chat(
    [system([define(executor("code_execution_20260120")), define({ ...WEB_SEARCH, type: "web_search_20260209" })])],
    {
      ...TOOLS,
      tools: [executor("code_execution_20250825")],
    },
  ),
);
