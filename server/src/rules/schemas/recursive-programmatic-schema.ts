import { recursiveRef } from "../../request/schema/refs";
import { set } from "../../values/edit";
import { DOCS, EXECUTOR } from "../common/examples";
import { exampleTool, withTools } from "../common/tool-examples";
import { codeCallerOf } from "../common/tools";
import type { Rule } from "../rule";
import { quote } from "../wording";

const withCaller = (caller: string) =>
  withTools(
    EXECUTOR,
    exampleTool({
      input_schema: { type: "object", properties: { fallback: { $ref: "#", description: "Another query to try." } } },
      allowed_callers: [caller],
    }),
  );

export const recursiveProgrammaticSchema: Rule = {
  id: "recursive-programmatic-schema",
  level: "error",
  summary: "A tool that code execution may call has a recursive schema.",
  why: "Programmatic tool calling does not take a `$ref` cycle. Unroll the recursion to a fixed depth, or let only the model call the tool.",
  apiErrors: ["Circular $ref detected"],
  source: `${DOCS}/agents-and-tools/tool-use/programmatic-tool-calling`,
  example: { bad: withCaller("code_execution_20260120"), good: withCaller("direct") },
  schema({ root, subschemas, tool }, _request, report) {
    const caller = tool && codeCallerOf(tool);
    const ref = caller && recursiveRef(root, subschemas);
    if (!tool || !ref) return;
    const title = "Allow direct calls only (code execution can no longer call the tool)";
    report({
      at: ref,
      message: `${quote(ref.value)} makes the schema recursive, which code execution cannot call. Unroll it, or allow only "direct" calls.`,
      related: [{ at: caller, message: "Code execution may call the tool." }],
      fixes: () => [{ title, safety: "unsafe", edits: [set(tool.value, "allowed_callers", ["direct"])] }],
    });
  },
};
