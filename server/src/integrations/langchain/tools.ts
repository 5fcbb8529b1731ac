import { definitionOf } from "../../evaluator/declarations";
import type { Run } from "../../evaluator/run";
import type { Scope } from "../../evaluator/scope";
import { type Dict, fieldOf, opaque, type Term, textOf } from "../../evaluator/terms/terms";
import type { Span } from "../../values/value";
import { built, entryIn, type Part } from "../common/building";
import { convertedList, fromOpenAiTool } from "../common/conversions";
import { markUsed } from "../common/offers";
import { argumentsOf, isReassigned, makingOf, merged, settingIn } from "../common/options";
import { isPython } from "../common/terms";
import { partsOf } from "../common/tool-parts";
import { isZod, schemaOfZod } from "../zod/zod";
import { RETRIEVER_TOOL, TOOL_CLASS, TOOL_FUNCTION } from "./names";
import { toolOfClass, toolOfDefinition, toolOfKeywords } from "./python-tools";

/** A tool object is an unknown to the program. This is what is sent for it. */
const sentFor = new WeakMap<Term, Term>();

export function standsForTool(made: Term, tool: Term): void {
  sentFor.set(made, tool);
}

export function madeTool(made: Term): Term | undefined {
  return isReassigned(made) ? undefined : sentFor.get(made);
}

/** `strict` holds for every tool of the list. */
export function toolListOf(run: Run, list: Term, strict?: Part): Term {
  markUsed(list);
  return convertedList(run, list, (item) => {
    const tool = toolOf(run, item);
    const isCustom = tool && fieldOf(tool, "input_schema");
    return isCustom && strict ? merged(run, tool, [tool, built(run, tool, { strict })]) : tool;
  });
}

/** Anything that LangChain takes for a tool. Undefined for what is not known to be one. */
export function toolOf(run: Run, term: Term): Term | undefined {
  const type = term.kind === "object" && isPython(run) ? term.instance?.of : undefined;
  markUsed(type ?? term);
  if (type) return toolOfClass(run, type, term);
  const definition = isPython(run) ? definitionOf(term) : undefined;
  if (definition) return toolOfDefinition(run, definition);
  if (term.kind !== "object" || term.instance) return madeTool(term);
  const converted = fromOpenAiTool(run, term);
  if (converted) return converted;
  if (fieldOf(term, "input_schema") || /_\d{8}$/.test(textOf(fieldOf(term, "type")) ?? "")) return term;
  return fieldOf(term, "name") && fieldOf(term, "schema") ? toolOfFields(run, term, term) : undefined;
}

/** What `tool(…)`, or one of the classes for tools, makes of its arguments. */
export function toolOfMaking(run: Run, made: Term): Term | undefined {
  const making = makingOf(made);
  if (!making) return undefined;
  const argumentsNamed = (...positional: string[]) => argumentsOf(run, made, making, positional);
  if (RETRIEVER_TOOL.test(making.name))
    return toolOfFields(run, made, argumentsNamed("retriever", ...(isPython(run) ? ["name", "description"] : [])));
  if (TOOL_FUNCTION.test(making.name)) return toolOfFields(run, made, argumentsNamed("func"));
  if (!TOOL_CLASS.test(making.name)) return undefined;
  if (!isPython(run)) return toolOfFields(run, made, argumentsNamed());
  const isSimple = making.name.includes(".Tool");
  if (making.method !== "from_function") return toolOfKeywords(run, argumentsNamed("name", "func", "description"));
  const options = argumentsNamed("func", ...(isSimple ? [] : ["coroutine"]), "name", "description");
  return toolOfKeywords(run, options, isSimple ? undefined : settingIn(options, ["func", "coroutine"])?.term);
}

/** A JavaScript class that extends `StructuredTool`. It is checked only where it is defined. */
export function toolOfSubclass(scope: Scope, type: Term): Term {
  const { name, description, schema } = partsOf(scope, type);
  const span = name ?? type;
  return toolOfFields(scope.run, span, built(scope.run, span, { name, description, schema }));
}

/** A Zod schema or a JSON Schema. */
export function schemaOf(run: Run, schema: Term): Term {
  const converted = isZod(schema) ? schemaOfZod(run, schema, { zod3: {}, zod4: {} }) : schema;
  return converted.kind === "object" && !converted.instance ? converted : opaque(schema);
}

function toolOfFields(run: Run, made: Span, options: Dict): Term {
  const input = (term: Term): Term => {
    const schema = schemaOf(run, term);
    // A tool that takes one string gets an object around it.
    return textOf(fieldOf(schema, "type")) === "string" ? opaque(term) : schema;
  };
  const tool = built(run, made, {
    name: entryIn(options, "name") ?? opaque(made),
    description: settingIn(options, "description") ?? opaque(made),
    input_schema: settingIn(options, "schema", input) ?? opaque(made),
  });
  tool.content.rest = options.content.rest ?? (fieldOf(options, "extras") && opaque(made));
  return tool;
}
