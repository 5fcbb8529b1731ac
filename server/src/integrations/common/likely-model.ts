import { MODEL_FIELDS, modelTable } from "../../catalog/models";
import { perObject } from "../../common/lazy";
import { pathInProject } from "../../common/text";
import { rootsIn } from "../../evaluator/integration";
import type { Invocation } from "../../evaluator/invocation";
import type { Run } from "../../evaluator/run";
import type { Module } from "../../evaluator/slice/places";
import { keyOf } from "../../evaluator/terms/origins";
import { readsOf } from "../../evaluator/terms/provenance";
import { fieldOf, isNullish, leavesOf, opaque, type Term } from "../../evaluator/terms/terms";
import type { Via } from "../../values/reading";
import { built, type Part } from "./building";
import { ANY_MODEL } from "./default-models";
import { record } from "./events";
import { holdersAround } from "./literals";
import { choosesModel } from "./model-choices";
import { callOf, type Route } from "./offers";
import { moduleAt, projectHas, urisMatching } from "./project";
import { stringsIn } from "./shapes";
import { snapshot } from "./snapshot";
import { stemOf } from "./tool-vocabulary";

const ID_TEXT = /["'](?:anthropic[:/])?claude-[a-z]*-?\d/;
const ID = /^(?:anthropic[:/])?(claude-[a-z]*-?\d[\w.-]*)$/;
const SENDER_TEXT = /litellm|response_model|pydantic_ai|langchain|["']ai["']|messages\.(?:create|stream)/;
const MAX_FILES = 16;

/** A model often comes through settings and wrappers that cannot be followed. This checks the fields that some models refuse. */
export function offerForLikelyModels(
  invocation: Invocation,
  fields: Record<string, Part>,
  via: Via,
  route: Route,
): void {
  const { run, span } = invocation;
  const body = built(run, span, fields);
  const models = leavesOf(fieldOf(body, "model") ?? body).filter((leaf) => !isNullish(leaf));
  const [model] = models;
  const call = route.platform || route.url?.kind === "string" ? undefined : callOf(invocation, route);
  const asksModel = (term: Term): boolean => models.some((each) => readsOf(term).has(each));
  if (
    !call ||
    !model ||
    models.some(({ kind }) => kind !== "unknown") ||
    run.path.guards.some(({ term }) => asksModel(term))
  )
    return;
  const settings = [...body.content.entries].filter(
    ([key, { term }]) =>
      MODEL_FIELDS.includes(key) &&
      !asksModel(term) &&
      leavesOf(term).some(({ kind }) => kind !== "unknown" && kind !== "absent"),
  );
  for (const [id, reason] of settings.length > 0 ? likelyModels(run, model) : []) {
    const request = built(run, span, { model: id, max_tokens: fields.max_tokens, ...Object.fromEntries(settings) });
    request.content.rest = opaque(span);
    const value = snapshot(run, request, { sent: true });
    const condition = `if the model is ${id}, ${reason}`;
    record(run, {
      kind: "deferred",
      candidates: () => [{ role: "fields", value, call, via: { ...via, condition }, inProgram: true }],
    });
  }
}

/** Each id with the reason for it. One that is not in order is reported where it stands. */
function likelyModels(run: Run, model: Term): Map<string, string> {
  const named = idsOf(run);
  const isActive = ({ id }: { id: string }): boolean =>
    modelTable().all.some((each) => each.lifecycle === "active" && [each.id, ...each.aliases].includes(id));
  if (new Set(named.map(({ id }) => id)).size === 1)
    return new Map(named.filter(isActive).map(({ id }) => [id, "the only one of Claude's that the project names"]));
  const sends = (module: Module): boolean => rootsIn(module, run.question).some(({ kind }) => kind === "request");
  // What a file with a request chooses is followed there.
  const chosen = named.filter(({ place }) => choosesModel(place) && !sends(place.scope.unit.module));
  const key = stemOf(keyOf(model) ?? "model");
  const namesakes = ANY_MODEL.test(key) ? [] : chosen.filter(({ holder }) => holder === key);
  const isAlone = !projectHas(run, { text: SENDER_TEXT, isIn: (each) => each.program !== run.main && sends(each) });
  const likely = namesakes.length > 0 ? namesakes : chosen.filter(({ holder }) => isAlone || ANY_MODEL.test(holder));
  return new Map(likely.filter(isActive).map(({ id, path }) => [id, `which ${path} chooses`]));
}

const idsOf = perObject((run: Run) => {
  const uris = urisMatching(run, ID_TEXT);
  return (uris.length > MAX_FILES ? [] : uris).flatMap((uri) =>
    moduleAt(run, uri)
      .flatMap(stringsIn)
      .flatMap((place) => {
        const id = ID.exec(String(place.node.value))?.[1];
        if (!id) return [];
        const holder = stemOf(holdersAround(place).find((name) => name !== "default") ?? "");
        return { id, place, holder, path: pathInProject(uri, run.files).slice(1) };
      }),
  );
});
