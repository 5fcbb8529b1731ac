import { OLD_API_VERSION } from "../../catalog/versions";
import { definitionOf } from "../../evaluator/declarations";
import type { Integration } from "../../evaluator/integration";
import type { Invocation } from "../../evaluator/invocation";
import type { Run } from "../../evaluator/run";
import type { Place } from "../../evaluator/slice/places";
import { dottedNameOf, keyOf, libraryOf, parentOf } from "../../evaluator/terms/origins";
import { type Dict, type Entry, fieldOf, mapLeaves, opaque, type Term } from "../../evaluator/terms/terms";
import { keySpan } from "../../values/access";
import { built, type Part } from "../common/building";
import { callSign, callsMethod } from "../common/call-signs";
import { type ModelReader, modelNamed, offerChat } from "../common/chat-models";
import { clientOf, optionOf, platformOf } from "../common/clients";
import { conversationIn, forcedTool, outputTool } from "../common/conversions";
import { argumentsOf, keptCall, type Making, makingOf, merged, settingIn } from "../common/options";
import { imports, namesMember, projectHas, type Trait } from "../common/project";
import { entryNamed, objectArgumentsOf } from "../common/shapes";
import { outputSign, toolOfOutput } from "../pydantic/outputs";

const CREATE = /^create(_partial|_iterable|_with_completion)?$/;
/** The keyword alone would also match every FastAPI route. */
const CREATE_TEXT = /response_model(?:["']|(?<=\.create\w*\([^@]{0,2000}))/;
const FACTORY = /^instructor\.from_(anthropic|provider|litellm)$/;
const FORCING_MODES = /^(ANTHROPIC_)?TOOLS$/;

const SENDER: Trait = {
  text: /instructor/,
  isIn: (module) =>
    imports(module, /^instructor\b/) && namesMember(module, /^(from_(anthropic|provider|litellm)|patch)$/),
};
const OTHER_MODE: Trait = {
  text: /Mode\.\w*(?:JSON|REASONING)/,
  isIn: (module) =>
    namesMember(module, /^ANTHROPIC_(JSON|REASONING_TOOLS)$/) ||
    (namesMember(module, /^(MD_)?JSON$/) && !namesMember(module, /^from_openai$/)),
};

/** Instructor sends the response model as a tool, and forces it. */
export const instructor: Integration = {
  language: "python",
  packages: /^instructor(\.|$)/,
  words: /response_model/,
  signs: [
    callSign(CREATE_TEXT, (call) => callsMethod(CREATE)(call) && hasResponseModel(call)),
    outputSign("instructor", SENDER, OTHER_MODE),
  ],
  call(callee, call) {
    const isOwn = libraryOf(callee) === "instructor";
    const creates = CREATE.test(keyOf(callee) ?? "");
    if (!isOwn && !(creates && fieldOf(call.keywords, "response_model"))) return undefined;
    const result = keptCall(callee, call);
    const factory = isOwn ? makingOf(clientBefore(callee)) : undefined;
    if (creates && (!isOwn || FACTORY.test(factory?.name ?? "")))
      offerCreation(call, factory, keyOf(callee) === "create_iterable");
    return result;
  },
};

function hasResponseModel(call: Place): boolean {
  return objectArgumentsOf(call).some((object) => entryNamed(object, "response_model"));
}

function clientBefore(member: Term): Term {
  const owner = parentOf(member);
  return owner ? clientBefore(owner) : member;
}

/** Without a factory, only the keyword shows whose client it is. For a list, the model is nested in a schema that is not worked out. */
function offerCreation(call: Invocation, factory: Making | undefined, isList: boolean): void {
  const { run, span, keywords } = call;
  const isProvider = factory?.method === "from_provider";
  const settings = factory
    ? argumentsOf(run, span, factory, isProvider ? ["model"] : ["client", "mode"])
    : built(run, span, {});
  const options = merged(run, span, [keywords]);
  const model =
    (isProvider ? fieldOf(settings, "model") : (fieldOf(options, "model") ?? fieldOf(settings, "model"))) ??
    opaque(span);
  const mode = settingIn(settings, "mode")?.term ?? settings.content.rest;
  // A client that is not seen may be the one that the project makes with another mode.
  const usual = factory || !projectHas(run, OTHER_MODE) ? "TOOLS" : undefined;
  const modeName = mode ? dottedNameOf(mode) && keyOf(mode) : usual;
  const response = settingIn(options, "response_model", (term) => (isList ? opaque(term) : term));
  const fields = {
    model: isProvider ? settingIn(options, "model") : undefined,
    max_tokens: settingIn(options, "max_tokens"),
    ...conversationIn(run, options),
    ...Object.fromEntries(["temperature", "top_p", "top_k", "thinking"].map((key) => [key, settingIn(options, key)])),
    ...(response && modeName?.endsWith("TOOLS") ? toolFields(run, response, FORCING_MODES.test(modeName)) : {}),
  };
  const isDirect = factory?.method === "from_anthropic";
  const condition = isDirect || isProvider ? undefined : "if the client sends it to Claude as Instructor's own does";
  const url = optionOf(run, [settings], "base_url");
  const read = isDirect ? readerOfClient(run, settings) : (term: Term) => modelNamed(term, "/", url);
  offerChat(call, { model, read, via: { library: "instructor", condition }, fields, rest: options.content.rest });
}

function readerOfClient(run: Run, settings: Dict): ModelReader {
  const client = clientOf(fieldOf(settings, "client") ?? settings);
  const platform = client && platformOf(client);
  const route = { url: optionOf(run, client?.options, "base_url"), platform, version: OLD_API_VERSION };
  return (term) => ({ made: term, fields: { model: term }, route });
}

function toolFields(run: Run, response: Entry, isForced: boolean): Record<string, Part> {
  const at = keySpan(response);
  const tool = mapLeaves(response.term, response, (term) => {
    const model = definitionOf(term);
    return model ? toolOfOutput(run, model) : outputTool(run, at, opaque(at));
  });
  const { tools, tool_choice } = forcedTool(run, at, tool);
  return { tools: { ...response, term: tools }, tool_choice: isForced ? tool_choice : undefined };
}
