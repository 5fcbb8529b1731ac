import { assistant, at, flags, quiet, request, tool, toolResult, toolUse, user } from "../../support/rules";

const using = (model, ...tools) => request({ model, tools });
const opus = (...tools) => using("claude-opus-5-5", ...tools);
const computer = (type) => ({ type, name: "computer", display_width_px: 800, display_height_px: 600 });
const editor = { type: "text_editor_20250728", name: "str_replace_based_edit_tool" };
const toolset = { type: "computer_toolset_20260801" };

flags("unsupported-tool-version", "to a toolset", opus(computer(at("computer_20251124"))), { fixed: opus(toolset) });
flags("unsupported-tool-version", "to a newer version", using("claude-opus-4-6", computer(at("computer_20250124"))), {
  fixed: using("claude-opus-4-6", computer("computer_20251124")),
});
flags("unsupported-tool-version", "a toolset on an older model", using("claude-opus-4-7", { type: at(toolset.type) }), {
  message: "Use computer_20251124",
  safety: "manual",
});
const edited = (name) => [user("Fix it."), assistant([toolUse({ name })]), user([toolResult()])];
flags(
  "unsupported-tool-version",
  "with a new name",
  request({
    tools: [{ type: at("text_editor_20250124"), name: "str_replace_editor" }],
    messages: edited("str_replace_editor"),
  }),
  { fixed: request({ tools: [editor], messages: edited(editor.name) }) },
);
flags(
  "unsupported-tool-version",
  "weakly sourced",
  using("claude-opus-4-7", { type: at("wait_20261101"), name: "wait" }),
  {
    level: "warning",
  },
);
quiet("the single computer tool on Bedrock", using("us.anthropic.claude-opus-5-5", computer("computer_20251124")), {
  only: "data",
});

quiet("an undated search type", opus({ type: "tool_search_tool_regex", name: "tool_search_tool_regex" }));

flags("wrong-builtin-name", "the old name", opus({ ...editor, name: at("str_replace_editor") }), {
  fixed: opus(editor),
});
flags("wrong-builtin-name", "none", opus(at({ type: editor.type })), { fixed: opus(editor), safety: "safe" });
quiet("a custom tool named like a built-in one", opus(tool({ name: "bash" }), tool({ name: "web_search" })));
flags("unsupported-tool-version", "disputed", using("claude-opus-4-5", computer(at("computer_20250124"))), {
  level: "warning",
  also: ["deprecated-model"],
});
