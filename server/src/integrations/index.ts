import { memoised } from "../common/lazy";
import { isNamedAsTest } from "../common/test-files";
import { type Integration, isPackage, type Question, signsFor, signTest } from "../evaluator/integration";
import type { Language } from "../evaluator/language";
import type { Files } from "../values/reading";
import { LoopObserver } from "./agent-loops/observer";
import { agentSdk } from "./agent-sdk";
import { agentSdkPython } from "./agent-sdk-python";
import { aiSdk } from "./ai-sdk";
import { anthropic } from "./anthropic";
import { homeMade } from "./home-made";
import { http } from "./http";
import { instructor } from "./instructor";
import { langchain } from "./langchain";
import { litellm } from "./litellm";
import { literals } from "./literals";
import { mcp } from "./mcp";
import { mcpPython } from "./mcp-python";
import { pydantic } from "./pydantic";
import { UNUSUAL_FIELD } from "./pydantic/outputs";
import { pydanticAi } from "./pydantic-ai";
import { typebox } from "./typebox";
import { wire } from "./wire";
import { zod } from "./zod";

export const INTEGRATIONS: Integration[] = [
  anthropic,
  http,
  wire,
  zod,
  typebox,
  mcp,
  agentSdk,
  pydantic,
  mcpPython,
  agentSdkPython,
  aiSdk,
  langchain,
  litellm,
  instructor,
  pydanticAi,
  homeMade,
  literals,
];

/** What code for a model, or the definition of a tool, has. One search for these spares most files those for each sign. */
const WORDS = new RegExp(
  [
    /claude|anthropic|mcp|modelcontextprotocol|tools\/list/,
    /tool(?!ing|chain|bar|tip|box|ong)|skill|input_?schema|cache_?control|(?:max_\w{0,12}|budget_?)tokens/,
    /description.{0,600}?(?:parameters|schema)["']?(?:: \w+)?\s*[:=(]|type["']?\s*[:=]\s*["']object["']|["']zod\b/,
    /lang(?:chain|graph)|deepagents|litellm|pydantic_ai|["']ai["']|@ai-sdk|AIMessage|structured_?output/,
    UNUSUAL_FIELD,
    /(?:chat|invoke|response)_?model|v1\/messages|(?:messages|batches)\W{1,20}(?:create|stream|parse|count|thread|with_)/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "is",
);

const QUESTION: Question = {
  integrations: INTEGRATIONS,
  words: WORDS,
  proseKeys: new Set(["content", "text", "system", "input", "id", "tool_use_id", "is_error", "data"]),
  tracedKey: "system",
  schemaKeys: new Set(["input_schema", "inputSchema", "schema", "parameters", "properties"]),
  scalarKeys: new Set(["text", "input", "id", "name", "description", "role", "model", "usage", "thinking", "delta"]),
  observe: (run) => new LoopObserver(run),
  packageVersion: () => undefined,
  open: () => undefined,
};

const FOR_SENDING: Question = {
  ...QUESTION,
  forSending: true,
  proseKeys: new Set([...QUESTION.proseKeys].filter((key) => key !== "system" && key !== "text")),
};

/** Makes the test of whether a program may hold a sign. One that does not need not be parsed. */
export function signFilter(language: Language["name"]): (text: string, uri?: string) => boolean {
  const signsOf = memoised((isTest: boolean) => signsFor(INTEGRATIONS, language, isTest));
  return (text, uri = "") => signsOf(isNamedAsTest(uri)).some(signTest({ text, uri }, WORDS));
}

/** Whether a specifier names the package of an integration. */
export function isIntegrated(specifier: string): boolean {
  return isPackage(QUESTION, specifier);
}

export function questionFor({ forSending, packageVersion }: Files, open: Question["open"]): Question {
  return { ...(forSending ? FOR_SENDING : QUESTION), packageVersion, open };
}
