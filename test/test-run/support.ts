import { onTestFinished } from "vitest";
import { controlsOf } from "../../client/src/test-run/conversation/controls";
import { Run } from "../../client/src/test-run/conversation/run";
import { timelineOf } from "../../client/src/test-run/conversation/timeline";
import { connect } from "../../client/src/test-run/sending/keys";
import { modelTable } from "../../server/src/catalog/models";
import { candidatesAt } from "../../server/src/features/test-run/candidates";
import { callProblems, followUpErrors } from "../../server/src/features/test-run/checks";
import { measure } from "../../server/src/features/test-run/cost";
import { prepare } from "../../server/src/features/test-run/prepare";
import { NO_FILES } from "../../server/src/values/reading";
import { analyseText } from "../support/analyse";
import { startMockApi } from "./mock-api";
import { BODY, KEY } from "./samples";

export async function mockApi(...answers) {
  const api = await startMockApi(...answers);
  onTestFinished(api.close);
  return api;
}

export function secretStorage(entries = {}) {
  const stored = new Map(Object.entries(entries));
  return {
    stored,
    get: async (name) => stored.get(name),
    store: async (name, value) => void stored.set(name, value),
    delete: async (name) => void stored.delete(name),
  };
}

export const wire = (body, extra = {}) => ({ body, version: "2026-10-21", betas: [], ...extra });

/** A run against a mock API, with the language server's own functions behind it. It has not sent anything yet. */
export function runOn(api, request = wire(BODY), surroundings = {}) {
  const secrets = secretStorage({ [`apiKey:${api.url}`]: KEY });
  const outcomes = [];
  const run = new Run(request, {
    connect: () =>
      connect({ trusted: true, settings: { baseUrl: api.url }, secrets, environment: {}, ...surroundings }),
    checkFollowUp: async (next) => followUpErrors(request, next, { settings: {}, files: NO_FILES }),
    checkCall: async (body, call) => callProblems(body, call) ?? null,
    measure: async (model, usage) => measure(model, usage, modelTable()),
    reportOutcome: async (_, message) => outcomes.push(message) > 0 && message !== null,
    changed: () => undefined,
  });
  return Object.assign(run, {
    outcomes,
    items: (kind) => timelineOf(run).filter((item) => !kind || item.kind === kind),
    controls: () => controlsOf(run, true),
    actions: () => controlsOf(run, true).actions.map(({ action }) => action),
  });
}

/** Sends the sample request and waits for the run to come to rest. */
export async function sent(...answers) {
  const api = await mockApi(...answers);
  const run = runOn(api);
  await run.send();
  return { api, run };
}

export const result = (callId, text, extra = {}) => ({ callId, text, isError: false, asBlocks: false, ...extra });

/** Prepares what is at `at`. Each reply picks the choice whose label holds it, or else is typed. */
export function prepared(name, text, { replies = [], at = "", prefer = "request", purpose = "send", ...project } = {}) {
  const analysis = analyseText(name, text, project);
  const [candidate] = candidatesAt(analysis, text.indexOf(at), prefer);
  const answers = {};
  const questions = [];
  for (const reply of [...replies, undefined]) {
    const outcome = prepare(analysis, candidate, answers, purpose);
    if ("sendable" in outcome)
      return { ...outcome, ...outcome.sendable, ...outcome.sendable.request, analysis, candidate, answers, questions };
    questions.push(outcome);
    const choice = outcome.choices.find(({ label }) => typeof reply === "string" && label.includes(reply));
    answers[outcome.id] = choice?.answer ?? { value: reply };
  }
  return { questions };
}

export const program = (code) =>
  `import Anthropic from "@anthropic-ai/sdk";\nconst client = new Anthropic();\n${code}\n`;
