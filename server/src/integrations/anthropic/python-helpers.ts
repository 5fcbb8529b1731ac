import { definitionOf } from "../../evaluator/declarations";
import { type Invocation, resultOf } from "../../evaluator/invocation";
import type { Run } from "../../evaluator/run";
import { dottedNameOf, keyOf, parentOf } from "../../evaluator/terms/origins";
import { type Dict, fieldOf, isNullish, type Opaque, opaque, type Term, typed } from "../../evaluator/terms/terms";
import { built, entryIn } from "../common/building";
import { isNamed } from "../common/call-signs";
import { noteFragment } from "../common/fragments";
import { type Decoration, decorating, decoratorSign, functionTool, overriding, partsOf } from "../pydantic/decorators";
import { schemaOfModel } from "../pydantic/schemas";
import { transformedSchema } from "./transformed-schema";

const TOOL_MAKER = /^anthropic\.([\w.]+\.)?beta_(async_)?tool$/;
const TRANSFORMER = /^anthropic\.([\w.]+\.)?transform_schema$/;
const TOOL_METHODS = ["to_dict", "call"];

export const FUNCTION_TOOL_SIGN = decoratorSign(/\bbeta_(?:async_)?tool\b/, isNamed(TOOL_MAKER));

/** The Python SDK's `@beta_tool` and `transform_schema`. */
export function applyPythonHelper(callee: Opaque, call: Invocation): Term | undefined {
  const owner = parentOf(callee);
  if (owner && fieldOf(owner, keyOf(callee) ?? "") === callee && fieldOf(owner, "input_schema"))
    return keyOf(callee) === "to_dict" ? owner : resultOf(callee, call);
  const [first] = call.args;
  if (first && TRANSFORMER.test(dottedNameOf(callee) ?? ""))
    return transformedSchema(call.run, schemaFrom(call.run, first.term));
  const isMaker = (term: Term): boolean => TOOL_MAKER.test(dottedNameOf(term) ?? "");
  return decorating(callee, call, isMaker, (decoration) => toolFrom(call, decoration));
}

/** The keywords with the format that the SDK makes of a model in `output_format`. Undefined without such a model. */
export function withModelFormat(run: Run, keywords: Dict): Dict | undefined {
  const entry = entryIn(keywords, "output_format");
  const model = definitionOf(entry?.term);
  const schema = model && schemaOfModel(run, model);
  if (!entry || !schema) return undefined;
  const term = built(run, entry, { type: "json_schema", schema: transformedSchema(run, schema) });
  const { entries, rest } = keywords.content;
  run.usage.taken.add(keywords, true);
  return run.dict(keywords, new Map(entries).set("output_format", { ...entry, term }), rest);
}

function toolFrom(call: Invocation, decoration: Decoration): Term {
  const { run, scope, span } = call;
  const { keywords } = decoration;
  const own = partsOf(call, decoration, { readsDocstring: true, closes: true });
  const given = entryIn(keywords, "input_schema", (term) => schemaFrom(run, term));
  const options = [...(keywords?.content.entries ?? [])].filter(([, { term }]) => !isNullish(term));
  const tool = functionTool(call, decoration, own, {
    ...Object.fromEntries(options),
    input_schema: given && !isNullish(given.term) ? given : overriding(decoration, "input_schema", own.schema),
  });
  tool.content.rest = keywords?.content.rest;
  for (const key of TOOL_METHODS) {
    const term = opaque(span, [], { kind: "member", parent: tool, key });
    tool.content.entries.set(key, { ...span, end: span.start, keyEnd: span.start, valueStart: span.start, term });
  }
  if (keywords) run.usage.taken.add(keywords, true);
  noteFragment(scope, tool, { role: "tool" });
  return tool;
}

/** A model stands for its schema. */
function schemaFrom(run: Run, term: Term): Term {
  const model = definitionOf(term);
  return model ? (schemaOfModel(run, model) ?? typed(term, "object", [])) : term;
}
