import { MODEL_FIELDS, modelTable } from "../../catalog/models";
import type { Run } from "../../evaluator/run";
import { get, spanOf } from "../../values/access";
import type { Call, Via } from "../../values/reading";
import type { Value } from "../../values/value";
import { record } from "./events";
import { moduleAt, urisMatching } from "./project";
import { stringsIn } from "./shapes";
import { objectAt, propertyAt } from "./wire";

const ID_TEXT = /["'](?:anthropic[:/])?claude-[a-z]*-?\d/;
const ID = /^(?:anthropic[:/])?(claude-[a-z]*-?\d[\w.-]*)$/;
const MAX_FILES = 8;

/** A model often comes through settings that cannot be followed. In a project that names only one, it is most likely that. */
export function offerForLikelyModel(run: Run, request: Value, via: Via, call: Call): void {
  const given = get(request, "model");
  const settings = request.kind === "object" ? request.properties.filter(({ key }) => MODEL_FIELDS.includes(key)) : [];
  const id = given.kind === "unknown" && settings.length > 0 ? onlyModelOf(run) : undefined;
  if (!id) return;
  const model = propertyAt(given, "model", { kind: "string", ...spanOf(given), value: id, derived: true });
  const value = objectAt(request, [model, ...settings], true);
  const condition = `if the model is ${id}, the only one of Claude's that the project names`;
  record(run, {
    kind: "deferred",
    candidates: () => [{ role: "fields", value, call, via: { ...via, condition }, inProgram: true }],
  });
}

/** An id that is not in order is reported where it stands. */
function onlyModelOf(run: Run): string | undefined {
  const uris = urisMatching(run, ID_TEXT, true);
  const strings = uris.length > MAX_FILES ? [] : uris.flatMap((uri) => moduleAt(run, uri)).flatMap(stringsIn);
  const [only, another] = new Set(strings.flatMap(({ node }) => ID.exec(String(node.value))?.[1] ?? []));
  const model = modelTable().all.find(({ id, aliases }) => [id, ...aliases].includes(only ?? ""));
  return !another && model?.lifecycle === "active" ? only : undefined;
}
