import { expect, it } from "vitest";
import { analyseText } from "../../support/analyse";
import { answered, chat, QUESTION } from "../../support/conversations";
import {
  assistant,
  at,
  atKey,
  flags,
  quiet,
  text,
  tool,
  toolResult,
  toolUse,
  UNKNOWN_SPREAD,
  user,
} from "../../support/rules";

const WAIT = { type: "wait_20261101", name: "wait" };
const ASYNC = { tools: [tool(), WAIT] };
const running = toolResult({ status: "running" });
const started = [assistant([toolUse()]), user([running]), assistant("It is running.")];

flags("missing-wait-tool", "a running result", answered([toolResult({ status: at("running") })], { tools: [tool()] }), {
  fixed: answered([running], ASYNC),
});
it("does not declare the wait tool under a name that another tool has", () => {
  const body = answered([running], { tools: [tool(), tool({ name: "wait" })] });
  const findings = analyseText("a.json", JSON.stringify(body)).findings();
  expect(findings.find(({ rule }) => rule.id === "missing-wait-tool").fault.fixes()).toEqual([]);
});
flags(
  "invalid-result-status",
  "beside is_error",
  answered([toolResult({ status: "failed", [atKey("is_error")]: true })]),
  {
    safety: "safe",
    fixed: answered([toolResult({ status: "failed" })]),
  },
);
flags(
  "invalid-result-status",
  "not a custom tool of the request",
  answered([toolResult({ status: at("running") })], { tools: [WAIT] }),
  {
    fixed: answered([toolResult()], { tools: [WAIT] }),
  },
);
flags(
  "invalid-result-status",
  "an older model",
  answered([toolResult({ status: at("running") })], { model: "claude-sonnet-4-6", tools: [tool()] }),
  { level: "warning" },
);
flags(
  "duplicate-tool-result",
  "after the final result",
  chat(
    [...started, user([toolResult()]), assistant("Done."), user([toolResult({ tool_use_id: at("toolu_1") })])],
    ASYNC,
  ),
);

quiet(
  "a late result, wherever it stands",
  chat([...started, user([text("News:"), running]), assistant("Still."), user([toolResult()])], ASYNC),
);
quiet("two results of a running call in one message", answered([running, toolResult()], ASYNC));
quiet(
  "a late result of a call that cannot be seen",
  chat([UNKNOWN_SPREAD, QUESTION, assistant("Wait."), user([text("News:"), toolResult()])], ASYNC),
);
