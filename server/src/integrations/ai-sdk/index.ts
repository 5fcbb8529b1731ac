import type { Integration } from "../../evaluator/integration";
import { dottedNameOf, keyOf, libraryOf } from "../../evaluator/terms/origins";
import { callSign, callsFunction } from "../common/call-signs";
import { offerFrameworkTool, offerModel } from "../common/chat-models";
import { keptCall } from "../common/options";
import { MODEL_SIGN, modelOf } from "./models";
import { OPTIONS, offerGeneration, THINKING_SIGN } from "./requests";
import { builtInTool, keyAround, RECORD_SIGN, TOOL_MAKER, toolOf } from "./tools";

const PACKAGES = /^ai$|^@ai-sdk\//;
const IMPORT_TEXT = /(?:from|require\(|import\()\s*["'](?:ai|@ai-sdk\/provider-utils)["']/;
const GENERATOR = /^ai\.((generate|stream)(Text|Object)|ToolLoopAgent|Experimental_Agent)$/;
const WEB_TOOL = /^@ai-sdk\/anthropic\.anthropic\.tools\.web\w+$/;
const VIA = { library: "ai-sdk" };

/** The Vercel AI SDK. Models and tools stay the calls that made them, until a request reads them. */
export const aiSdk: Integration = {
  language: "typescript",
  // What another provider is given need not be worked out.
  packages: /^ai$|^@ai-sdk\/(provider-utils|(google-vertex\/)?anthropic)/,
  words: /["']ai["'](?<=(?:from|require\(|import\()\s*.{4})|@ai-sdk/,
  signs: [
    callSign([IMPORT_TEXT, /(?:generate|stream)(?:Text|Object)|Agent\b/], callsFunction(GENERATOR), OPTIONS),
    callSign([IMPORT_TEXT, /\b(?:tool|dynamicTool)(?:\s*[(<]| as )/], callsFunction(TOOL_MAKER)),
    callSign([/@ai-sdk\/anthropic/, /\.tools\.web/], callsFunction(WEB_TOOL)),
    RECORD_SIGN,
    MODEL_SIGN,
    THINKING_SIGN,
  ],
  call(callee, call) {
    if (!PACKAGES.test(libraryOf(callee) ?? "")) return undefined;
    const name = dottedNameOf(callee) ?? "";
    const result = keptCall(callee, call);
    const model = modelOf(call.run, result);
    if (typeof model === "object" && model.made === result) offerModel(call, model, VIA);
    else if (GENERATOR.test(name)) offerGeneration(call, result);
    else if (WEB_TOOL.test(name)) offerFrameworkTool(call, result, () => builtInTool(call.run, result), VIA);
    else if (TOOL_MAKER.test(name))
      offerFrameworkTool(call, result, () => toolOf(call.run, keyAround(call), result), VIA);
    // A method of a result or an agent may do anything with its arguments.
    return name || model || keyOf(callee) === "languageModel" ? result : undefined;
  },
};
