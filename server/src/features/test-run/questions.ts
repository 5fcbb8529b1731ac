import { isRecommendable, type ModelTable } from "../../catalog/models";
import type { Shape } from "../../catalog/request-shape";
import { CURRENT_API_VERSION, OLD_API_VERSION } from "../../catalog/versions";
import { fileNameOf, shortened } from "../../common/text";
import type { AlternativesValue, JsonType, ObjectValue, UnknownValue, Value } from "../../values/value";
import type { Choice, Question } from "./types";

/** Where in a request a value stands. */
export interface Place {
  /** As the API spells it, such as `tools.0.name`. Empty for the request itself. */
  path: string;
  /** Undefined inside the user's own data, such as a schema. */
  shape: Shape | undefined;
  /** The smallest part around it that a request can do without. Nothing smaller is ever left out. */
  part: { path: string; name: string } | undefined;
}

const MAX_QUOTE = 60;
const SCALARS: JsonType[] = ["string", "number", "boolean"];

export function optionQuestion(value: AlternativesValue, { path }: Place): Question {
  const choices = value.options.map(({ value: option, standing }, index) => ({
    isKnown: option.kind !== "unknown",
    label: option.kind === "absent" ? "Not set" : option.kind === "string" ? clip(option.value) : textOf(option),
    description: option.kind === "unknown" ? "you supply the value" : standing === "default" ? "default" : undefined,
    answer: { option: index },
  }));
  return {
    id: `${path} is one of ${choices.map(({ label }) => label).join(", ")}`,
    prompt: `${path || "The request"} is decided when the code runs. Which one should the test use?`,
    choices: choices.sort((first, second) => +second.isKnown - +first.isKnown).map(({ isKnown, ...choice }) => choice),
  };
}

export function promptQuestion(messages: Value): Question {
  const text = textOf(messages);
  const prompt = text ? `Prompt to send in place of ${text}` : "Prompt to send";
  return { id: `prompt for ${text}`, prompt, choices: [], typed: "string" };
}

/** For a hole in a string that is otherwise known. */
export function pieceQuestion(piece: Value, { path }: Place): Question {
  const text = textOf(piece);
  return { id: `${path} holds ${text}`, prompt: `Text for ${text} in ${path}`, choices: [], typed: "string" };
}

export function valueQuestion(value: UnknownValue, place: Place, models: ModelTable): Question {
  const { path, shape, part } = place;
  const text = textOf(value);
  const id = `${path} = ${text}`;
  const type = scalarTypeOf(value, place);
  if (!type) {
    const what = value.gap ? (part?.name ?? path) : `${path || "the request"} in ${lineOf(value)}`;
    const prompt = `Toolcheck cannot read ${what} without running code: ${text}`;
    return { id, prompt, choices: leaveOut(place), typed: "json" };
  }
  const prompt = text ? `Value of ${text}, for ${path}` : `Value for ${path}`;
  const isOptional = part?.path === path;
  if (path === "model") return { id, prompt, choices: modelChoices(models), typed: "string" };
  const listed = type === "boolean" ? [true, false] : shape?.literals;
  if (!listed && type === "string") {
    const secret = path.endsWith("authorization_token");
    return { id, prompt: isOptional ? `${prompt}. Empty leaves it out.` : prompt, choices: [], typed: type, secret };
  }
  const choices = (listed ?? []).map((each): Choice => ({ label: String(each), answer: { value: each } }));
  return {
    id,
    prompt,
    choices: [...choices, ...(isOptional ? leaveOut(place) : [])],
    typed: listed ? undefined : "number",
  };
}

/** For an object that may hold more fields than are written. */
export function moreFieldsQuestion(object: ObjectValue, place: Place): Question {
  const onlyWritten: Choice = { label: "Send only the fields that are written", answer: { leaveOut: true } };
  return {
    id: `${place.path} has more fields`,
    prompt: `Toolcheck cannot read all the fields of ${place.path || "the request"}: ${textOf(object)}`,
    choices: place.path ? leaveOut(place) : [onlyWritten],
    typed: "json",
    example: "The other fields as a JSON object, or {} for none",
  };
}

export function versionQuestion(field: string): Question {
  return {
    id: "anthropic-version",
    prompt: "The source does not show its API version. Which one does your code send?",
    choices: [
      { label: OLD_API_VERSION, description: `takes ${field}`, answer: { value: OLD_API_VERSION } },
      { label: CURRENT_API_VERSION, description: `refuses ${field}`, answer: { value: CURRENT_API_VERSION } },
    ],
  };
}

/** The expression that gives a value, on one line. */
function textOf(value: Value): string {
  const { source, start, end } = (value.kind === "unknown" && value.slot) || value;
  return clip(source.text.slice(start, end));
}

/** Such as `agent.ts:12`. */
export function lineOf(value: Value): string {
  const { source, start } = value.slot ?? value;
  return `${fileNameOf(source.uri)}:${source.text.slice(0, start).split("\n").length}`;
}

function clip(text: string): string {
  return shortened(text.replace(/\s+/g, " "), MAX_QUOTE);
}

function scalarTypeOf({ type }: UnknownValue, { shape, path }: Place): JsonType | undefined {
  // Within a schema only the keyword tells.
  const possible = type ? [type] : (shape?.types ?? (/\.(description|title)$/.test(path) ? ["string"] : []));
  return SCALARS.find((scalar) => possible.includes(scalar));
}

function leaveOut({ part }: Place): Choice[] {
  return part ? [{ label: `Leave out ${part.name}`, answer: { leaveOut: true } }] : [];
}

function modelChoices({ all }: ModelTable): Choice[] {
  return all.filter(isRecommendable).map(({ id, price }) => ({
    label: id,
    description: price ? `$${price.input} in, $${price.output} out per million tokens` : undefined,
    answer: { value: id },
  }));
}
