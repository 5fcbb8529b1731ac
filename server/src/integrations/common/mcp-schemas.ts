import type { Invocation } from "../../evaluator/invocation";
import { dottedNameOf, originOf } from "../../evaluator/terms/origins";
import { contentsOf } from "../../evaluator/terms/provenance";
import { leavesOf, mapLeaves, type Term } from "../../evaluator/terms/terms";
import { schemaIn } from "../zod/schema";
import { withKeywords } from "../zod/writing";
import { type Conversion, schemaOfShape, schemaOfZod } from "../zod/zod";
import { built } from "./building";

/** The major version of the MCP SDK for TypeScript. The Agent SDK has the first inside. */
export type McpSdk = 1 | 2;

const CONVERSIONS: Record<McpSdk, Conversion> = {
  1: { zod3: { strictUnions: true, pipeStrategy: "input" }, zod4: { target: "draft-07", io: "input" } },
  2: { zod4: { io: "input" } },
};

/** The `inputSchema` that the SDK lists for what a tool is registered with. */
export function publishedSchema(call: Pick<Invocation, "run" | "scope" | "span">, given: Term, sdk: McpSdk): Term {
  const { run } = call;
  const empty = (at: Term): Term =>
    built(run, at.end > 0 ? at : call.span, { type: "object", properties: built(run, call.span, {}) });
  return mapLeaves(given, given, (term) => {
    if (term.kind === "absent") return empty(term);
    if (term.kind === "object" && isRawShape(term)) return schemaOfShape(call, term, CONVERSIONS[sdk]);
    const { kind } = schemaIn(term);
    if (sdk === 1) return kind === "object" || kind === "unread" ? schemaOfZod(run, term, CONVERSIONS[1]) : empty(term);
    const schema = wrappedJsonSchema(term) ?? schemaOfZod(run, term, CONVERSIONS[2]);
    const isUntyped = schema.kind === "object" && !schema.content.entries.has("type");
    return isUntyped ? withKeywords(run, schema, { type: "object" }) : schema;
  });
}

/** An object of Zod schemas. One that holds plain data is JSON Schema, or a tool's annotations. */
export function isRawShape(term: Term): boolean {
  if (term.kind !== "object" || term.instance || term.blueprint) return false;
  return contentsOf(term)
    .flatMap(leavesOf)
    .every(({ kind }) => kind === "unknown" || kind === "absent");
}

export function isJsonSchemaWrapper(callee: Term): boolean {
  return dottedNameOf(callee) === "@modelcontextprotocol/server.fromJsonSchema";
}

function wrappedJsonSchema(term: Term): Term | undefined {
  const made = originOf(term, "call");
  return made && isJsonSchemaWrapper(made.callee) ? made.args[0] : undefined;
}
