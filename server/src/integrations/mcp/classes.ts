import type { Sign } from "../../evaluator/integration";
import { CONSTRUCTOR } from "../../evaluator/syntax";
import { leavesOf, opaque, textOf } from "../../evaluator/terms/terms";
import { built } from "../common/building";
import { offerAlone } from "../common/lone-tools";
import { has, membersOf, namesItself } from "../common/tool-classes";
import { partsOf } from "../common/tool-parts";
import { partOf } from "../common/tool-vocabulary";
import { servesMcp } from "./packages";
import { isSchema, namesAround, schemaOf, TOOL_WORD, viaFor } from "./tool-parts";

/** A class for each tool. */
export const CLASS_SIGN: Sign = {
  text: /Tool(?=s?(?![a-z]))(?<=(?:\bclass|extends|implements) \w*Tool)/,
  on: "class",
  kind: "outline",
  language: "typescript",
  members: (place) => [...membersOf(place).filter(partOf), CONSTRUCTOR],
  matches(place) {
    const keys = membersOf(place);
    const isCalledTool = namesAround({ ...place, parent: place }).some((name) => TOOL_WORD.test(name));
    return has(keys, "name") && has(keys, "schema") && namesItself(place) && isCalledTool;
  },
  define(type, _node, scope) {
    const { run } = scope;
    const { name, description, schema } = servesMcp(run) ? partsOf(scope, type) : {};
    if (!name || !schema || !leavesOf(name.term).some(textOf)) return;
    const written = schema.term;
    const input_schema = isSchema(written) ? schemaOf({ run, scope, span: type }, written) : opaque(written);
    const tool = built(run, type, { name, description: description ?? opaque(type), input_schema });
    offerAlone(scope, tool, viaFor(schema.key));
  },
};
