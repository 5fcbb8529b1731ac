import { asDefinition, beside, type Definition, definitionOf, spanBeside } from "../../evaluator/declarations";
import type { Invocation } from "../../evaluator/invocation";
import type { Run } from "../../evaluator/run";
import { CONSTRUCTOR } from "../../evaluator/syntax";
import { type Dict, fieldOf, isPlaceholder, opaque, type Term } from "../../evaluator/terms/terms";
import { built, entryIn, type Part } from "../common/building";
import { settingIn } from "../common/options";
import { Builder } from "../pydantic/builder";
import { type Decoration, functionTool, overriding, partsOf } from "../pydantic/decorators";
import { type SignatureOptions, schemaOfModel, toolPartsOf } from "../pydantic/schemas";
import { TOOL_CLASS } from "./names";

const MAX_BASES = 4;

/** A tool object publishes the names of its fields, and never their aliases. */
const SIGNATURE: SignatureOptions = {
  injected: /^(Injected\w+|RunnableConfig|ToolRuntime)$/,
  excluded: ["run_manager", "callbacks"],
  readsNotes: true,
  ignoresAliases: true,
};

/** `@tool`, with or without arguments. */
export function toolOfFunction(call: Invocation, decoration: Decoration): Term {
  const { args, keywords } = decoration;
  const readsDocstring = fieldOf(keywords, "parse_docstring") !== undefined;
  const own = partsOf(call, decoration, { ...SIGNATURE, readsDocstring });
  return functionTool(call, decoration, own, {
    name: overriding(decoration, "name_or_callable", args[0] ?? own.name),
    input_schema: argumentSchema(call.run, keywords) ?? keywords?.content.rest ?? inlined(own.schema),
  });
}

/** `Tool(…)`, `StructuredTool(…)` and their `from_function`, which may infer the rest from `source`. */
export function toolOfKeywords(run: Run, options: Dict, source?: Term): Term {
  const definition = options.content.rest ? undefined : definitionOf(source);
  const own = definition && toolPartsOf(run, definition, SIGNATURE);
  return built(run, options, {
    name: settingIn(options, "name") ?? own?.name ?? opaque(options),
    description: settingIn(options, "description") ?? own?.description ?? opaque(options),
    input_schema: argumentSchema(run, options) ?? (own ? inlined(own.schema) : opaque(options)),
  });
}

/** A plain function or a model. A model keeps its aliases here. */
export function toolOfDefinition(run: Run, definition: Definition): Term {
  const options = definition.node.kind === "function" ? { ...SIGNATURE, readsDocstring: true } : {};
  const { name, description, schema } = toolPartsOf(run, definition, options);
  return built(run, name, { name, description: description ?? opaque(name), input_schema: inlined(schema) });
}

/** A subclass of `BaseTool`. A constructor's arguments may override its attributes. */
export function toolOfClass(run: Run, type: Term, instance?: Term): Term | undefined {
  const definition = definitionOf(type);
  if (definition?.node.kind !== "class") return undefined;
  // A generated constructor spans its class. One of its own may pass other values on to `BaseTool`.
  const isConstructed = (definition.node.methods.get(CONSTRUCTOR)?.start ?? 0) > definition.node.start;
  const { members, name } = definition.declaration;
  const builder = new Builder(run);
  if (!extendsTool(builder, definition)) return undefined;
  const span = spanBeside(definition, name);
  const attribute = (key: string) => {
    const value = members.find((member) => member.name.name === key)?.value;
    return value && !isConstructed ? beside(definition, value) : undefined;
  };
  const text = (key: string): Term => {
    const value = attribute(key);
    const term = value && (fieldOf(instance, key) ?? builder.data(value));
    return term && !isPlaceholder(term) ? term : opaque(span);
  };
  const written = attribute("args_schema");
  const model = written && asDefinition(builder.resolve(written));
  const schema = model && schemaOfModel(run, model, SIGNATURE);
  return built(run, span, {
    name: text("name"),
    description: text("description"),
    input_schema: schema ? inlined(schema) : opaque(span),
  });
}

function extendsTool(builder: Builder, type: Definition, depth = 0): boolean {
  return type.declaration.bases.some((written) => {
    const base = builder.resolve(beside(type, written));
    const own = depth < MAX_BASES ? asDefinition(base) : undefined;
    return own ? extendsTool(builder, own, depth + 1) : TOOL_CLASS.test(base.external ?? "");
  });
}

function argumentSchema(run: Run, options: Term | undefined): Part {
  return settingIn(options, "args_schema", (term) => {
    const model = definitionOf(term);
    if (!model) return term.kind === "object" && !term.instance ? term : opaque(term);
    return inlined(schemaOfModel(run, model, SIGNATURE) ?? opaque(term));
  });
}

/** LangChain writes out the `$ref` at the root of a recursive model. */
function inlined(schema: Term): Term {
  return entryIn(schema, "$ref") ? opaque(schema) : schema;
}
