import { at, atKey, flags, quiet, request, tool, UNKNOWN_VALUE } from "../../support/rules";

const using = (...tools) => request({ tools });
const search = (fields) => using({ type: "web_search_20250305", name: "web_search", ...fields });
const fetchTool = (fields) => ({ type: "web_fetch_20250910", name: "web_fetch", ...fields });

const DOMAINS = "invalid-domain-list";
flags(DOMAINS, "empty", search({ allowed_domains: ["yr.no"], [atKey("blocked_domains")]: [] }), {
  fixed: search({ allowed_domains: ["yr.no"] }),
});
flags(DOMAINS, "both", search({ allowed_domains: ["yr.no"], [atKey("blocked_domains")]: ["met.no"] }), {
  fixed: search({ allowed_domains: ["yr.no"] }),
});
flags(DOMAINS, "a scheme and a wildcard", search({ allowed_domains: [at("https://yr.no/"), at("*.met.no")] }), {
  fixed: search({ allowed_domains: ["yr.no", "met.no"] }),
});
flags(DOMAINS, "an inner wildcard", search({ blocked_domains: [at("ads*.no")] }));
flags(DOMAINS, "a look-alike letter", search({ allowed_domains: [at("\u0443r.no")] }), { level: "hint" });
flags(DOMAINS, "a path to fetch", using(fetchTool({ allowed_domains: [at("yr.no/en")] })), { level: "hint" });
quiet("null and a path", search({ allowed_domains: ["yr.no/*"], blocked_domains: null }), { without: [DOMAINS] });
quiet("lists that may be undefined", search({ allowed_domains: UNKNOWN_VALUE, blocked_domains: UNKNOWN_VALUE }));

const from = (country) => search({ user_location: { type: "approximate", city: "Oslo", country } });
for (const [written, code] of [["Norway", "NO"], ["Germany", "DE"], ["USA", "US"], ["UK", "GB"], ["Narnia"]])
  flags("invalid-user-location", written, from(at(written)), { fixed: from(code) });

const filtering = (type = "web_search_20260209") => ({ type, name: "web_search" });
const executor = (type) => ({ type, name: "code_execution" });
const direct = { ...filtering(), allowed_callers: ["direct"] };
const haiku = (entry) => request({ model: "claude-haiku-4-5", tools: [entry] });
flags("web-tool-conflict", "on Haiku 4.5", haiku(filtering(at("web_search_20260209"))), { fixed: haiku(direct) });
flags("web-tool-conflict", "old code execution", using(filtering(), executor(at("code_execution_20250825"))), {
  fixed: using(filtering(), executor("code_execution_20260120")),
});
quiet("a direct web tool with old code execution", using(direct, executor("code_execution_20250825")));

const only = (name) => ({ client_tool_results: { type: "only", tools: [{ type: "tool_reference", name }] } });
flags("unknown-url-source", "a slip", using(tool(), fetchTool({ url_sources: only(at("get_wether")) })), {
  fixed: using(tool(), fetchTool({ url_sources: only("get_weather") })),
});

flags(DOMAINS, "a repeat", search({ allowed_domains: ["yr.no", at("yr.no")] }), {
  level: "warning",
  fixed: search({ allowed_domains: ["yr.no"] }),
});
flags("invalid-user-location", "no place", search({ user_location: at({ type: "approximate", city: null }) }), {
  fixed: search(),
});

flags(
  "web-tool-conflict",
  "a custom tool with the name of the one it brings",
  using({ type: "web_search_20260209", name: "web_search" }, tool({ name: at("code_execution") })),
  { level: "warning" },
);
