import { fieldDoc, objectDoc } from "../../catalog/field-docs";
import type { Shape } from "../../catalog/request-shape";
import { KEYWORDS, type Keyword } from "../../catalog/schema-keywords";
import type { Analysis } from "../../check/analysis";
import type { Request } from "../../request/request";
import { toolReferences } from "../../request/tool-references";
import { get, stringAt } from "../../values/access";
import type { Range, StringValue, Value } from "../../values/value";
import { expectationAt, toolNamed, writtenShape } from "../cursor/expectation";
import { blockAround, type Cursor, containerOf, placeAt } from "../cursor/place";
import { codeBlock, escapeMarkdown, paragraphs } from "./markdown";
import { modelCard } from "./model-card";
import { callCard, toolCard, typeText } from "./tool-card";

export interface Hover {
  range: Range;
  markdown: string;
}

const STRICT_NOTES: Partial<Record<Keyword["strict"], string>> = {
  refused: "A strict schema must not have it.",
  doubtful: "A strict schema may be refused for it.",
};

export function hover(analysis: Analysis, offset: number): Hover | undefined {
  const place = placeAt(analysis, offset);
  const step = place?.steps.at(-1);
  if (!place || !step) return undefined;
  const { key, value } = step;
  const markdown = place.onKey ? aboutKey(place, String(key)) : value.kind === "string" && aboutString(place, value);
  return markdown ? { range: { start: place.span.start, end: place.span.end }, markdown } : undefined;
}

function aboutKey(place: Cursor, key: string): string | undefined {
  const around = expectationAt(place, place.steps.length - 1);
  if (around?.kind === "schema") {
    const keyword = KEYWORDS.get(key);
    return keyword && paragraphs(keyword.meaning, around.strict && STRICT_NOTES[keyword.strict]);
  }
  if (around?.kind === "wire") {
    const object = writtenShape(around.shape, containerOf(place));
    return object?.fields.has(key) || key === around.shape.tagKey ? fieldDoc(object, key) : undefined;
  }
  const expected = expectationAt(place, place.steps.length);
  const schema = expected?.kind === "input" ? expected.schemas[0] : undefined;
  if (!schema) return undefined;
  return paragraphs(
    codeBlock(`${key}: ${typeText(schema)}`, "typescript"),
    escapeMarkdown(stringAt(schema, "description") ?? ""),
  );
}

function aboutString(place: Cursor, value: StringValue): string | undefined {
  const { request, steps } = place;
  const around = expectationAt(place, steps.length - 1);
  if (around?.kind !== "wire") return undefined;
  switch (steps.at(-1)?.key) {
    case "model": {
      const model = request.target.models.find(value.value);
      return model && modelCard(model);
    }
    case "type":
    case "role":
      return aboutTag(around.shape, containerOf(place));
    case "tool_use_id": {
      const call = blockAround(place)?.call;
      return call && callCard(call);
    }
    case "content":
    case "text":
      return undefined;
    default:
      return aboutToolName(request, value);
  }
}

function aboutTag(shape: Shape, container: Value): string | undefined {
  const object = writtenShape(shape, container);
  return object && objectDoc(object);
}

function aboutToolName(request: Request, value: StringValue): string | undefined {
  const tool = toolNamed(request, value.value);
  if (!tool) return undefined;
  const isName = get(tool.value, "name") === value || toolReferences(request).some(({ name }) => name === value);
  return isName ? toolCard(tool) : undefined;
}
