import { isRecommendable, type ModelTable } from "../../catalog/models";
import { CURRENT_API_VERSION, OLD_API_VERSION } from "../../catalog/versions";
import { capitalise, shortened } from "../../common/text";
import { ABSENT, isGap, isKnown, stringAt } from "../../values/access";
import { toPartialJson } from "../../values/json";
import type { AlternativesValue, JsonType, ObjectValue, Span, Value } from "../../values/value";
import { type BodyPath, lineOf, spoken } from "./places";
import { usualOption, usualText, usualValue } from "./presets";
import type { Question } from "./types";

/** Enough for some thinking and a call, and small enough to be cheap. */
export const USUAL_MAX_TOKENS = 4096;

const MAX_QUOTE = 60;
const SCALARS: JsonType[] = ["string", "number", "boolean"];
const SECRET_NAME = /(?:api|access|private)_?key|secret|password|token(?!s)/i;
const NOT_SET = "Not set";

/** `suggest` gives a model for a source that has no default. */
export function modelQuestion(model: Value, { all }: ModelTable, suggest: () => string): Question {
  const choices = all.filter(isRecommendable).map(({ id }) => id);
  const preset = usualText(model) ?? suggest();
  const fixed = model.kind === "string";
  return { id: "model", label: "Model", detail: sourceOf(model), kind: "text", choices, preset, fixed };
}

export function promptQuestion(prompt: Value): Question {
  const [preset, fixed] = [usualText(prompt) ?? "", prompt.kind === "string"];
  // An empty prompt in the source is the source's error, and is shown as one.
  const whenEmpty = fixed && preset.trim() === "" ? "Empty" : undefined;
  return { id: "prompt", label: "Prompt", detail: sourceOf(prompt), kind: "text", preset, fixed, whenEmpty };
}

/** Its choices are in the order of the options. */
export function optionQuestion(value: AlternativesValue, { path }: BodyPath): Question & { choices: string[] } {
  const texts = value.options.map((option) => optionText(option.value));
  const starts = texts.map(clip);
  // Texts that begin alike are told apart by how they end.
  const labels = starts.map((start, index) =>
    starts.filter((each) => each === start).length > 1 && start.endsWith("…")
      ? `…${texts[index]?.slice(-MAX_QUOTE)}`
      : start,
  );
  const choices = labels.map((label, index) => (labels.indexOf(label) < index ? `${label} (${index + 1})` : label));
  const label = /^tools\.\d+$/.test(path) ? "Tool" : labelOf(path);
  return {
    id: `${label} is one of ${choices.join(", ")}`,
    label,
    detail: value.condition
      ? `Depends on ${quote(value.condition)} at ${lineOf(value)}`
      : `Decided at ${lineOf(value)}`,
    kind: "choice",
    choices,
    preset: choices[usualOption(value)] ?? "",
  };
}

/** For a hole in a text that is otherwise known. The same expression is asked for once. */
export function pieceQuestion(piece: Value, { path }: BodyPath): Question {
  const label = textOf(piece);
  const within = path.startsWith("system")
    ? "the system prompt"
    : path.startsWith("messages")
      ? "a message"
      : spoken(path);
  return {
    id: `text of ${label}`,
    label,
    detail: `In ${within}`,
    kind: "text",
    preset: usualText(piece) ?? "",
    whenEmpty: "Empty",
    secret: isSecret(path, label),
  };
}

/** For an unknown, or a plain value that may come from outside and has a default. */
export function valueQuestion(value: Value, place: BodyPath): Question & { type?: JsonType } {
  const { path, shape, part } = place;
  const text = textOf(value);
  const type = scalarTypeOf(value, place);
  const whenEmpty = part ? `Leaves out ${part.name}` : undefined;
  const asked = { id: `${path} = ${text}`, whenEmpty, type, secret: isSecret(path, type === "string" ? text : "") };
  if (!type) {
    const label = isGap(value) && part?.path === path ? capitalise(part.name) : labelOf(path);
    const id = isGap(value) ? `items of ${text}` : asked.id;
    return { ...asked, id, label, detail: sourceOf(value), kind: "json", preset: "" };
  }
  const preset = usualText(value) ?? (path === "max_tokens" ? String(USUAL_MAX_TOKENS) : "");
  const label = path.startsWith("messages.") && text ? text : labelOf(path);
  const named = { ...asked, label, detail: sourceOf(value), preset };
  const listed = type === "boolean" ? ["true", "false"] : shape?.literals;
  if (!listed) return { ...named, kind: type === "number" ? "number" : "text" };
  const choices = [...new Set([...(part?.path === path ? [""] : []), ...listed, ...(preset ? [preset] : [])])];
  return { ...named, kind: "choice", choices, preset: preset || (choices[0] ?? "") };
}

/** For an object that may hold more fields than are written. */
export function moreFieldsQuestion(object: ObjectValue, { path }: BodyPath, whenEmpty: string | undefined): Question {
  const label = `More fields of ${spoken(path) || "the request"}`;
  const detail = [sourceOf(object), "A JSON object, or {} for none"].filter(Boolean).join(". ");
  return {
    id: `${path} has more fields`,
    label,
    detail,
    kind: "json",
    preset: "",
    whenEmpty,
    secret: isSecret(path, ""),
  };
}

export function versionQuestion(field: string): Question {
  return {
    id: "anthropic-version",
    label: "API version",
    detail: `The source does not show it. Only ${OLD_API_VERSION} takes ${field}`,
    kind: "choice",
    choices: [OLD_API_VERSION, CURRENT_API_VERSION],
    preset: OLD_API_VERSION,
  };
}

/** The expression that gives a value, on one line. */
export function textOf(value: Value): string {
  return quote(value.slot ?? value);
}

function labelOf(path: string): string {
  return spoken(path).replace("the system", "System") || "Request";
}

function optionText(value: Value): string {
  if (value.kind === "absent") return NOT_SET;
  if (value.kind === "alternatives") return optionText(value.options[usualOption(value)]?.value ?? ABSENT);
  if (value.kind === "string") return value.value || '""';
  if (value.kind !== "unknown") return stringAt(value, "name") ?? JSON.stringify(toPartialJson(value, () => "…"));
  const pieces = value.parts?.map((part) => ("value" in part ? part.value : `{${textOf(part)}}`));
  return pieces?.join("") ?? `${textOf(value)} (you supply it)`;
}

/** Such as `Number(process.env.LIMIT) at agent.ts:12`. */
function sourceOf(value: Value): string {
  return (
    textOf(value) && `${isKnown(value) && value.kind !== "object" ? "As written" : textOf(value)} at ${lineOf(value)}`
  );
}

function quote({ source, start, end }: Span): string {
  return clip(source.text.slice(start, end));
}

function clip(text: string): string {
  return shortened(text.replace(/\s+/g, " "), MAX_QUOTE);
}

function isSecret(path: string, expression: string): boolean {
  return path.startsWith("mcp_servers") || SECRET_NAME.test(expression);
}

function scalarTypeOf(value: Value, { shape, holds }: BodyPath): JsonType | undefined {
  const own = value.kind === "unknown" ? value.type : usualValue(value)?.kind;
  const expected: unknown[] = shape?.types ?? (holds === "count" ? ["number"] : [holds]);
  const fitting: JsonType[] = SCALARS.filter((scalar) => expected.includes(scalar));
  // A list of text blocks can be given as one text.
  return own && (fitting.includes(own) || fitting.length === 0) ? SCALARS.find((scalar) => scalar === own) : fitting[0];
}
