import { CompletionItemKind } from "vscode-languageserver-types";
import { objectDoc } from "../../catalog/field-docs";
import type { ObjectShape, Shape } from "../../catalog/request-shape";
import { findToolType } from "../../catalog/tool-types";
import type { DraftObject } from "../../values/edit";
import { expectationAt, writtenShape } from "../cursor/expectation";
import { blockAround, type Cursor, containerOf } from "../cursor/place";
import { acceptsAt, fitsRole, offeredTags } from "./accepted";
import { choosableTools, nameSuggestions } from "./names";
import { type Suggestion, valueSuggestion } from "./suggestion";

/** The values that the API's own shape and this request allow at a place. */
export function valueSuggestions(shape: Shape, place: Cursor): Suggestion[] {
  const { steps } = place;
  const accepts = acceptsAt(place);
  const key = steps.at(-1)?.key;
  const around = key === undefined ? undefined : expectationAt(place, steps.length - 1);
  const outer = around?.kind === "wire" ? around.shape : undefined;
  const block = outer && key === outer.tagKey ? blockAround(place) : undefined;
  if (outer && key === outer.tagKey)
    return offeredTags(outer.tagged)
      .filter(([tag]) => fitsRole(tag, block) && accepts(tag))
      .map(([tag, object]) => valueSuggestion(tag, describe(tag, object)));
  const names = outer && nameSuggestions(`${writtenShape(outer, containerOf(place))?.name}.${key}`, place);
  if (names) return names;
  const literals = (shape.literals ?? []).filter(accepts);
  const flags = shape.types.includes("boolean") ? [true, false] : [];
  return [...[...literals, ...flags].map((value) => valueSuggestion(value)), ...wholeObjects(shape, place)];
}

/** The objects that need nothing typed: `{ "type": "auto" }`, a built-in tool with its name, a choice of each tool. */
function wholeObjects(shape: Shape, place: Cursor): Suggestion[] {
  const accepts = acceptsAt(place);
  return offeredTags(shape.tagged).flatMap(([tag, object]) => {
    if (!accepts({ type: tag })) return [];
    const suggest = (label: string, draft: DraftObject): Suggestion => ({
      is: "values",
      label,
      kind: CompletionItemKind.Struct,
      values: [draft],
      ...describe(tag, object),
    });
    if (object.name === "ToolChoiceTool")
      return choosableTools(place.request).map(({ name }) => suggest(`tool ${name}`, { type: tag, name }));
    const others = object.required
      .filter((key) => key !== "type")
      .map((key) => [key, object.fields.get(key)?.shape.literals] as const);
    if (!object.required.includes("type") || others.some(([, literals]) => literals?.length !== 1)) return [];
    return suggest(tag, { type: tag, ...Object.fromEntries(others.map(([key, literals]) => [key, literals?.[0]])) });
  });
}

function describe(tag: string, object: ObjectShape): { detail?: string; documentation?: string } {
  const beta = findToolType(tag)?.betas?.[0];
  return { detail: beta && `needs the beta ${beta}`, documentation: objectDoc(object) };
}
