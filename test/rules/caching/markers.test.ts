import {
  assistant,
  at,
  atKey,
  flags,
  quiet,
  request,
  text,
  tool,
  toolResult,
  toolUse,
  UNKNOWN_VALUE,
  user,
} from "../../support/rules";

const marker = (ttl = undefined) => ({ cache_control: { type: "ephemeral", ttl } });
const flagged = (ttl = undefined) => ({ [atKey("cache_control")]: { type: "ephemeral", ttl } });
const saying = (blocks, fields = {}) => request({ ...fields, messages: [user(blocks)] });
const marked = (count) => Array.from({ length: count }, (_, index) => text(`Part ${index}`, marker()));
const round = (calls, result = {}) =>
  request({ tools: [tool()], messages: [user("Weather?"), assistant(calls), user([toolResult(result)])] });
const answering = (result) => round([toolUse()], result);

const prefix = { tools: [tool(marker())], system: [text("Be brief.", marker())] };
flags(
  "too-many-cache-markers",
  "five over tools, system and messages",
  saying([...marked(2), text("End", flagged())], prefix),
  {
    fixed: saying([text("Part 0"), text("Part 1", marker()), text("End", marker())], prefix),
  },
);
flags("too-many-cache-markers", "four and a top-level one", saying([...marked(4), text("End")], flagged()));
flags("too-many-cache-markers", "a top-level one that may coincide", saying(marked(4), flagged()), {
  level: "warning",
});
quiet(
  "four markers, a null and one that may be unset",
  saying([...marked(4), text("A", { cache_control: null }), text("B", { cache_control: UNKNOWN_VALUE })]),
);

flags(
  "cache-ttl-order",
  "tools are read before system",
  request({ system: [text("Hi", flagged("1h"))], tools: [tool(marker())] }),
  {
    fixed: request({ system: [text("Hi", marker("1h"))], tools: [tool(marker("1h"))] }),
    fixes: { "five minutes": request({ system: [text("Hi", marker("5m"))], tools: [tool(marker())] }) },
  },
);
flags("cache-ttl-order", "a late top-level marker", saying([...marked(1), text("End")], flagged("1h")), {
  level: "warning",
});
quiet("the longer lifetime first", saying([text("A", marker("1h")), text("B", marker())]));
quiet("an unknown lifetime", saying([text("A", marker(UNKNOWN_VALUE)), text("B", marker("1h"))]));

flags("cache-ttl-conflict", "the last block disagrees", saying(marked(1), flagged("1h")), { fixed: saying(marked(1)) });
quiet("the last block agrees", saying(marked(1), marker("5m")));

flags("blank-text", "a marker on empty text is one finding", saying([text("Hi"), text(at(""), marker())]), {
  fixed: saying([text("Hi")]),
});
const thinking = { type: "thinking", thinking: "Hm.", signature: "c2lnbmF0dXJl" };
flags("uncacheable-block", "thinking", round([{ ...thinking, ...flagged() }, toolUse()]), {
  fixed: round([thinking, toolUse(marker())]),
});
flags(
  "uncacheable-block",
  "a system message that clears itself",
  request({
    model: "claude-opus-5-5",
    messages: [user("Hi"), { role: "system", clear_at: "next_user_message", content: [text("Be brief.", flagged())] }],
  }),
);

flags("nested-cache-marker", "on an earlier inner block", answering({ content: [text("A", flagged()), text("B")] }), {
  fixed: answering({ content: [text("A"), text("B")], ...marker() }),
});
flags("nested-cache-marker", "on the last inner block", answering({ content: [text("A", flagged())] }), {
  level: "warning",
});
flags(
  "nested-cache-marker",
  "on an addition and its definition",
  request({
    model: "claude-opus-5-5",
    messages: [
      user("Hi"),
      {
        role: "system",
        content: [
          { type: "tool_addition", tool: { type: "tool_definition", definition: tool(flagged()) }, ...marker() },
        ],
      },
    ],
  }),
);

const deferred = { name: "get_tides", defer_loading: true };
flags(
  "cached-deferred-tool",
  "the marker moves to a loaded tool",
  request({ tools: [tool(), tool({ ...deferred, ...flagged() })] }),
  {
    fixed: request({ tools: [tool(marker()), tool(deferred)] }),
  },
);
