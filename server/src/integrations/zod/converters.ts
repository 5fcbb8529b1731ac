import type { Invocation } from "../../evaluator/invocation";
import { fieldOf, mapLeaves, opaque, type Term } from "../../evaluator/terms/terms";
import { built } from "../common/building";
import { isText } from "../common/terms";
import { majorOf, schemaIn } from "./schema";
import { DRAFTS } from "./writing";
import { schemaOfZod } from "./zod";
import { type Zod3Options, Zod3Writer } from "./zod3-writer";
import type { Zod4Options } from "./zod4-writer";

/** The options that are followed, with the values that they may have. Any other makes the result unknown. */
type Choices = Record<string, unknown[]>;

const ZOD4_CHOICES: Choices = {
  target: ["draft-2020-12", "draft-07", "draft-7"],
  io: ["input", "output"],
  unrepresentable: ["any", "throw"],
  reused: ["inline", "ref"],
  cycles: ["ref"],
};
const ZOD3_CHOICES: Choices = {
  target: ["jsonSchema7", "openApi3"],
  $refStrategy: ["root", "none"],
  pipeStrategy: ["all", "input"],
  strictUnions: [true, false],
  errorMessages: [false],
};

/** `z.toJSONSchema(schema, options)`, and the method of that name. */
export function toJsonSchema({ run, span }: Invocation, schema: Term, given: Term | undefined): Term {
  const options = optionsIn(given, ZOD4_CHOICES);
  if (!options) return opaque(span);
  if (options.target === "draft-7") options.target = "draft-07";
  return schemaOfZod(run, schema, { zod4: options as Zod4Options });
}

/** The function of zod-to-json-schema. Its second argument is a name, or options with a name. */
export function zodToJsonSchema({ run, span, args }: Invocation): Term {
  const [first, second] = args.map(({ term }) => term);
  const isName = isText(second);
  const options = optionsIn(isName ? undefined : second, ZOD3_CHOICES, "name") as Zod3Options | undefined;
  const name = isName ? second : fieldOf(second, "name");
  const isSure = !name || name.kind === "string" || name.kind === "absent" || isName;
  if (!first || !options || !isSure) return opaque(span);
  return mapLeaves(first, span, (leaf) => {
    const schema = schemaIn(leaf);
    const named = name?.kind === "absent" ? undefined : name;
    // It finds nothing that it knows in a Zod 4 schema.
    if (schema.kind !== "unread" && !named && majorOf(run, schema) === 4)
      return built(run, span, { $schema: options.target === "openApi3" ? undefined : DRAFTS["draft-07"] });
    return new Zod3Writer(run, options).document(schema, named);
  });
}

function optionsIn(term: Term | undefined, choices: Choices, other?: string): Record<string, unknown> | undefined {
  if (!term || term.kind === "absent") return {};
  if (term.kind !== "object" || term.content.rest) return undefined;
  const options: Record<string, unknown> = {};
  for (const [key, { term: option }] of term.content.entries) {
    if (key === other) continue;
    if (!("value" in option) || !Object.hasOwn(choices, key) || !choices[key]?.includes(option.value)) return undefined;
    options[key] = option.value;
  }
  return options;
}
