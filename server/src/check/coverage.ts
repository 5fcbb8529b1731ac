import { subschemasOf } from "../request/schema/schema";
import type { Subject } from "../request/subject";
import { ABSENT, get, isUncertain, itemsOf, propertyOf } from "../values/access";
import { optionsOf } from "../values/branches";
import { placeKey } from "../values/places";
import type { Value } from "../values/value";

/** What the text does not decide about a subject, and so was not checked. Unknown prose does not count. */
export function unresolvedParts({ role, value, inProgram, partial, via }: Subject): string[] {
  if (!inProgram) return [];
  const fields =
    role === "request" ? ["model", "tools", "messages"].filter((key) => isUnresolved(get(value, key))) : [];
  return [
    ...fields,
    ...(role === "tools" && via && isUnresolved(value) ? ["tools"] : []),
    ...(schemasIn(role, value).some(isUnread) ? ["schemas"] : []),
    ...(partial ? ["code past the step limit"] : []),
  ];
}

export function isPartlyKnown(subject: Subject): boolean {
  return unresolvedParts(subject).length > 0;
}

/** The tools that libraries offer, by where each is named, and whether it is known only in part. */
export function offeredTools(subjects: Subject[], known = new Map<string, boolean>()): Map<string, boolean> {
  for (const subject of subjects)
    for (const tool of subject.via ? toolsIn(subject) : []) {
      const names = optionsOf(propertyAt(tool, "name"));
      const name = names.find(({ kind }) => kind === "string") ?? names[0] ?? ABSENT;
      // A function that registers whatever it is given is no tool of its own.
      if (name.kind === "unknown" && ["description", "input_schema"].some((key) => get(tool, key).kind === "unknown"))
        continue;
      const key = placeKey(name.end > 0 ? name : tool);
      const isPartial = name.kind === "unknown" || isPartlyKnown({ ...subject, role: "tool", value: tool });
      known.set(key, isPartial && known.get(key) !== false);
    }
  return known;
}

/** Tools and messages in the API's own shape that stand outside any request. */
export function isFragment({ role, via }: Subject): boolean {
  return role !== "request" && !via;
}

/** The tools that a subject has on any of its branches. */
export function toolsIn({ role, value }: Subject): Value[] {
  if (role === "message" || role === "messages") return [];
  const lists = optionsOf(value).flatMap((each) => (role === "request" ? optionsOf(get(each, "tools")) : each));
  return (role === "tool" ? lists : lists.flatMap(itemsOf).flatMap(optionsOf)).filter(({ kind }) => kind === "object");
}

function isUnresolved(value: Value): boolean {
  return isUncertain(value) || itemsOf(value).some(isUncertain);
}

function schemasIn(role: Subject["role"], value: Value): Value[] {
  const tools = role === "tool" ? [value] : itemsOf(role === "tools" ? value : get(value, "tools"));
  const formats = [propertyAt(propertyAt(value, "output_config"), "format"), propertyAt(value, "output_format")];
  return [
    ...tools.filter(({ kind }) => kind === "object").map((tool) => get(tool, "input_schema")),
    ...formats.map((format) => get(format, "schema")),
  ];
}

/** Absent unless it is written, whatever an unknown spread may hold. */
function propertyAt(value: Value, key: string): Value {
  return propertyOf(value, key)?.value ?? ABSENT;
}

function isUnread(schema: Value): boolean {
  const hidesKeys = (value: Value): boolean =>
    value.kind === "unknown" || (value.kind === "object" && value.open === true);
  return subschemasOf(schema).some(({ value }) =>
    [value, get(value, "properties"), get(value, "items")].some(hidesKeys),
  );
}
