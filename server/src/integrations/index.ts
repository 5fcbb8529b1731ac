import { memoised } from "../common/lazy";
import { isNamedAsTest } from "../common/test-files";
import { type Integration, isPackage, nearestNames, type Question, signsFor, signTest } from "../evaluator/integration";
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
import { pydanticAi } from "./pydantic-ai";
import { typebox } from "./typebox";
import { wire } from "./wire";
import { passageSearch, wordsOf } from "./words";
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

const QUESTION: Question = {
  integrations: INTEGRATIONS,
  words: wordsOf(INTEGRATIONS),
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
  const words = wordsOf(INTEGRATIONS.filter((each) => (each.language ?? language) === language));
  const passagesOf = passageSearch(words);
  return (whole, uri = "") => {
    const passages = words.test(nearestNames(uri)) ? [whole] : passagesOf(whole);
    return passages.some((text) => signsOf(isNamedAsTest(uri)).some(signTest({ text, uri }, words)));
  };
}

/** Whether a specifier names the package of an integration. */
export function isIntegrated(specifier: string): boolean {
  return isPackage(QUESTION, specifier);
}

export function questionFor({ forSending, packageVersion }: Files, open: Question["open"]): Question {
  return { ...(forSending ? FOR_SENDING : QUESTION), packageVersion, open };
}
