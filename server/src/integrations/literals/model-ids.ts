import { modelTable } from "../../catalog/models";
import { nameOf } from "../../evaluator/children";
import type { Sign } from "../../evaluator/integration";
import { type Scope, spanIn } from "../../evaluator/scope";
import type { ConstantNode } from "../../evaluator/syntax";
import { offerField } from "../common/literals";
import { choosesModel } from "../common/model-choices";
import { hasString, projectHas, type Trait } from "../common/project";

const ACTIVE = modelTable().all.flatMap(({ id, aliases, lifecycle }) =>
  lifecycle === "active" ? [id, ...aliases] : [],
);
/** What follows `claude-`. An id that is in order has nothing to be found, so its file need not be parsed. */
const SUSPECT = `(?!(?:${ACTIVE.map((id) => id.slice("claude-".length)).join("|")})(?![\\w.@-]))(?!code|agent)[a-z-]*(?:\\d|latest)`;
/** The start of a text that is not what a catalogue's row calls itself. */
const CHOOSABLE = /(?<=(?<![{,]\s*["']?(?:id|name|value|family)["']?: )["'`](?:[\w:/.]*[:/.])?claude-)/;
const ID = new RegExp(`^(anthropic[:/])?((?:(?:[a-z]+\\.)?anthropic\\.)?claude-${SUSPECT}[\\w.@:-]*)(?<![.-])$`);

const GATEWAY: Trait = { text: /openrouter/i, isIn: (module) => hasString(module, /openrouter/i) };

/** A model id that stands where a model is chosen. */
export const modelId: Sign = {
  text: new RegExp(`claude-${CHOOSABLE.source}${SUSPECT}[\\w.@:-]*["'\`](?!: \\{)`),
  on: "constant",
  kind: "literal",
  matches: (place) => ID.test(nameOf(place.node) ?? "") && choosesModel(place),
  read({ node }, scope) {
    const [, prefix, id = ""] = ID.exec(nameOf(node) ?? "") ?? [];
    if (prefix === "anthropic/" && !isForLiteLlm(id, scope)) return;
    offerField(scope, "model", { kind: "string", ...spanIn(scope, node as ConstantNode), value: id, prefix });
  },
};

/** Gateways write the same prefix before ids of their own, which have no date. */
function isForLiteLlm(id: string, { run, program }: Scope): boolean {
  if (/\d{8}$|latest$|\d-\d/.test(id)) return true;
  const has = (name: string) => run.question.packageVersion("pypi", name, program.source.uri) !== undefined;
  // LangChain's templates split the prefix off.
  return (
    program.language.name === "python" && (has("litellm") || (has("langchain-anthropic") && !projectHas(run, GATEWAY)))
  );
}
