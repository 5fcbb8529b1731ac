import {
  assistant,
  at,
  flags,
  quiet,
  request,
  tool,
  toolResult,
  toolUse,
  UNKNOWN_VALUE,
  user,
} from "../../support/rules";

const named = (...names) => request({ tools: names.map((name) => tool({ name })) });

flags("invalid-tool-name", "a dot", named(at("weather.get")), {
  message: 'contains "."',
  fixed: named("weather_get"),
  safety: "unsafe",
});
flags("invalid-tool-name", "empty", named(at("")), { message: "is empty", fixed: named("tool") });
flags("invalid-tool-name", "too long", named(at("a".repeat(129))), {
  message: "129 characters",
  fixed: named("a".repeat(128)),
});
flags("invalid-tool-name", "a trailing line break", named(at("weather\n")), { fixed: named("weather") });
flags("invalid-tool-name", "other scripts", named(at("météo"), at("天気"), at("時間")), {
  fixed: named("meteo", "tool", "tool_2"),
});
flags("invalid-tool-name", "the new name avoids a clash", named("a_b", at("a.b"), at("a b")), {
  fixed: named("a_b", "a_b_2", "a_b_3"),
});
flags("invalid-tool-name", "a lone tool", tool({ name: at("a/b") }));

const usedAs = (definition, name) =>
  request({
    tools: [tool({ name: definition })],
    tool_choice: { type: "tool", name },
    messages: [
      user("Is it raining?"),
      assistant([toolUse({ name })]),
      user([toolResult({ content: [{ type: "tool_reference", tool_name: name }] })]),
    ],
  });
flags("invalid-tool-name", "every mention is renamed", usedAs(at("a.b"), "a.b"), { fixed: usedAs("a_b", "a_b") });

quiet("128 characters", named("a".repeat(128)));
quiet("names of built-in tools and of Object's members", named("bash", "web_search", "__proto__", "constructor"));
quiet("unknown names", named(UNKNOWN_VALUE, UNKNOWN_VALUE));

flags("duplicate-tool-name", "an identical copy", named("a", "b", at("a")), { fixed: named("a", "b"), safety: "safe" });

const pair = (name) => request({ tools: [tool({ name: "a" }), tool({ name, description: "Another." })] });
flags("duplicate-tool-name", "different tools", pair(at("a")), { fixed: pair("a_2"), safety: "unsafe" });

const besideSearch = (custom, name) =>
  request({ tools: [tool({ name: custom }), { type: "web_search_20250305", name }] });
flags("duplicate-tool-name", "a built-in tool keeps its name", besideSearch("web_search", at("web_search")), {
  fixed: besideSearch("web_search_2", "web_search"),
});
quiet("names that differ in case", named("search", "Search"));
