import { get, isUnset, objectAt } from "../../values/access";
import { DOCS, requests, WEB_SEARCH } from "../common/examples";
import { changeTo, removeField } from "../common/fixes";
import { familyOf } from "../common/tools";
import type { Rule } from "../rule";
import { quote, quoteList } from "../wording";

const PLACE_FIELDS = ["city", "region", "country", "timezone"];

export const invalidUserLocation: Rule = {
  id: "invalid-user-location",
  level: "error",
  summary: "A web search's location is empty, or its country is not a two-letter code.",
  why: `A \`user_location\` names at least one of city, region, country and time zone.
Its \`country\` is an ISO 3166-1 code such as \`NO\` or \`GB\`. The API also refuses some real codes;
which ones is not published.`,
  apiErrors: ["user_location: At least one field must be specified.", "Country code SG is not supported."],
  source: `${DOCS}/agents-and-tools/tool-use/web-search-tool`,
  example: requests(
    { tools: [{ ...WEB_SEARCH, user_location: { type: "approximate", country: "Norway" } }] },
    { tools: [{ ...WEB_SEARCH, user_location: { type: "approximate", country: "NO" } }] },
  ),
  tool(tool, _request, report) {
    const location = familyOf(tool) === "web_search" ? objectAt(tool.value, "user_location") : undefined;
    if (!location) return;
    if (PLACE_FIELDS.every((field) => isUnset(get(location, field))))
      return report({
        at: location,
        message: `"user_location" names no place. Add ${quoteList(PLACE_FIELDS)}, or leave it out.`,
        fixes: () => [removeField(tool.value, "user_location", "unsafe")],
      });
    const at = get(location, "country");
    if (at.kind !== "string" || (/^[a-z]{2}$/i.test(at.value) && at.value !== "UK")) return;
    const code = codeOf(at.value);
    report({
      at,
      message: `${quote(at.value)} is not an ISO country code. Use ${code ? quote(code) : 'two letters, such as "US"'}.`,
      fixes: () => (code ? [changeTo(at, code, "safe")] : [removeField(location, "country", "unsafe")]),
    });
  },
};

const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
const NICKNAMES = new Map([
  ["usa", "US"],
  ["uk", "GB"],
]);

function codeOf(country: string): string | undefined {
  const wanted = country.trim().toLowerCase();
  const names = new Intl.DisplayNames("en", { type: "region", fallback: "none" });
  const codes = LETTERS.flatMap((first) => LETTERS.map((second) => first + second));
  const code = NICKNAMES.get(wanted) ?? codes.find((each) => names.of(each)?.toLowerCase() === wanted);
  // A withdrawn code has the name of its successor, to which a locale resolves it.
  return code && new Intl.Locale(`und-${code}`).region;
}
