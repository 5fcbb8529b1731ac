import { answered, IMAGE } from "../../support/conversations";
import { at, flags, quiet, text, tool, toolResult, UNKNOWN_VALUE } from "../../support/rules";

const failure = (content) => toolResult({ is_error: true, content });
const FOUND = { type: "search_result", source: "https://example.com", title: "Oslo", content: [text("Rain")] };
const REFERENCE = { type: "tool_reference", tool_name: "get_weather" };
const TOOLS = { tools: [tool()] };

flags("empty-error-result", "an empty string", answered([failure(at(""))]), {
  fixed: answered([failure("The tool failed and gave no output.")]),
});
flags("empty-error-result", "an empty list", answered([failure(at([]))]));
flags("empty-error-result", "an empty text block", answered([failure(at([text("")]))]));
flags(
  "empty-error-result",
  "no content",
  answered([toolResult({ type: at("tool_result"), is_error: true, content: undefined })]),
);
flags("empty-error-result", "a failed status", answered([toolResult({ status: "failed", content: at("") })]), {
  level: "warning",
});

flags("vague-error-result", "one word", answered([failure(at("Failed."))]));
flags("vague-error-result", "a stock phrase", answered([failure([text(at("Error: something went wrong"))])]));
quiet("an error with a cause", answered([failure("Error 429")]), { without: ["vague-error-result"] });

flags(
  "invalid-result-content",
  "an image in an error",
  answered([failure([text("No such button."), { ...IMAGE, type: at("image") }])]),
  {
    fixed: answered([failure([text("No such button.")]), IMAGE]),
  },
);
flags(
  "invalid-result-content",
  "text among search results",
  answered([toolResult({ content: [text("Found:", { type: at("text") }), FOUND] })]),
  {
    fixed: answered([toolResult({ content: [FOUND] }), text("Found:")]),
  },
);
flags(
  "invalid-result-content",
  "text among tool references",
  answered([toolResult({ content: [REFERENCE, text("Loaded.", { type: at("text") })] })], TOOLS),
  {
    fixed: answered([toolResult({ content: [REFERENCE] }), text("Loaded.")], TOOLS),
  },
);

quiet("a result without content", answered([toolResult({ content: undefined })]));
quiet("an empty result", answered([toolResult({ content: "" })]));
quiet("an error whose text is unknown", answered([failure(UNKNOWN_VALUE)]));
quiet("an image where the flag is unknown", answered([toolResult({ is_error: UNKNOWN_VALUE, content: [IMAGE] })]));
