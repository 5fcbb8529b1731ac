import type ts from "typescript";
import type { Expression, PackageType, Pattern } from "../../evaluator/syntax";
import { withType } from "../nodes";
import type { Context } from "./context";
import { is } from "./parser";

const LISTS = new Set(["Array", "ReadonlyArray"]);
const TRANSPARENT = new Set(["Promise", "Readonly", "Required", "NonNullable"]);
const PARTIAL = new Set(["Partial", "Omit", "Pick"]);
const MAX_STEPS = 8;
const WIDE = ["Any", "Unknown", "Object", "String", "Number", "Boolean", "Undefined"] as const;
const OPEN = new Set([...LISTS, ...TRANSPARENT, "Record", "const"]);

/** A value under its annotation. */
export function annotated(context: Context, value: Expression, annotation: ts.TypeNode | undefined): Expression {
  return withType(value, declareType(context, value, annotation));
}

/** Gives the package's type that an annotation names, and notes what has any other type. */
export function declareType(
  context: Context,
  node: Pattern | Expression,
  annotation: ts.TypeNode | undefined,
): PackageType | undefined {
  const type = packageTypeOf(context, annotation);
  if (!type && annotation && isNarrow(annotation)) context.program.annotated?.add(node);
  return type;
}

/** Whether a type may name keys or values, as `any`, `string[]` and `Record<string, unknown>` do not. */
function isNarrow(node: ts.TypeNode): boolean {
  if (is<ts.ArrayTypeNode>(node, "ArrayType")) return isNarrow(node.elementType);
  if (is<ts.UnionTypeNode>(node, "UnionType")) return node.types.some(isNarrow);
  if (!is<ts.TypeReferenceNode>(node, "TypeReference")) return !WIDE.some((kind) => is(node, `${kind}Keyword`));
  return !OPEN.has(namesOf(node.typeName).join(".")) || (node.typeArguments ?? []).some(isNarrow);
}

/** The package's type that an annotation names, through lists, utility types and the file's own aliases. */
export function packageTypeOf(context: Context, annotation: ts.TypeNode | undefined): PackageType | undefined {
  if (context.packageNames.size === 0) return undefined;
  let lists = 0;
  let partial = false;
  for (let node = annotation, step = 0; node && step < MAX_STEPS; step++) {
    if (is<ts.ArrayTypeNode>(node, "ArrayType")) {
      lists++;
      node = node.elementType;
    } else if (is<ts.TypeReferenceNode>(node, "TypeReference")) {
      const names = namesOf(node.typeName);
      const [first = ""] = names;
      const imported = context.packageNames.get(first);
      if (imported !== undefined) {
        const name = (names.length > 1 ? names.at(-1) : imported.name) ?? "";
        return lists < 2 ? { specifier: imported.specifier, name, isList: lists > 0, partial } : undefined;
      }
      if (LISTS.has(first)) lists++;
      if (PARTIAL.has(first)) partial = true;
      const isWrapper = LISTS.has(first) || PARTIAL.has(first) || TRANSPARENT.has(first);
      node = isWrapper ? node.typeArguments?.[0] : context.aliases.get(names.join("."));
    } else node = innerType(node);
  }
  return undefined;
}

function innerType(node: ts.TypeNode): ts.TypeNode | undefined {
  if (is<ts.ParenthesizedTypeNode>(node, "ParenthesizedType") || is<ts.TypeOperatorNode>(node, "TypeOperator"))
    return node.type;
  if (!is<ts.UnionTypeNode>(node, "UnionType")) return undefined;
  const [only, other] = node.types.filter((type) => !is(type, "UndefinedKeyword") && !is(type, "LiteralType"));
  return other ? undefined : only;
}

function namesOf(name: ts.EntityName): string[] {
  return "left" in name ? [...namesOf(name.left), String(name.right.escapedText)] : [String(name.escapedText)];
}
