import type { Expression, PackageType, Pattern } from "../../evaluator/syntax";
import type { Range } from "../../values/value";
import { type Context, textOf } from "./context";
import type { Node } from "./parser";

const LIST = /^(?:[\w.]+\.)?(?:[lL]ist|Sequence|MutableSequence|Iterable|Collection)\[(.*)\]$/;
const TRANSPARENT = /^(?:[\w.]+\.)?(?:Optional|Final|ClassVar|Awaitable)\[(.*)\]$|^(.*)\|None$|^["'](.*)["']$/;
const NAME = /^(\w+)(?:\.\w+)*?(?:\.(\w+))?$/;
const MAX_STEPS = 8;
const MAX_LENGTH = 200;
/** Types that name no keys and no values. */
const WIDE =
  /^(typing|t|Any|object|str|int|float|bool|None|[dD]ict|[lL]ist|[tT]uple|(Mutable)?(Mapping|Sequence)|Iterable|Optional|Union|Final|ClassVar)$/;

/** Gives the package's type that an annotation names, and notes what has a type of the program's own. */
export function declareType(
  context: Context,
  node: Pattern | Expression,
  annotation: Node | undefined,
): PackageType | undefined {
  const type = packageTypeOf(context, annotation);
  const isOwn = (leaf: Node): boolean => !WIDE.test(textOf(context, leaf));
  if (!type && annotation && wordsIn(annotation).some(isOwn)) context.program.annotated?.add(node);
  return type;
}

export function declareAlias(context: Context, name: Node, type: Node): void {
  context.aliases.set(textOf(context, name), type);
  if (packageTypeOf(context, type)) context.program.premises?.push({ start: name.start, end: type.end });
}

function wordsIn(node: Node): Node[] {
  return /^(VariableName|PropertyName|String)$/.test(node.name) ? [node] : node.children.flatMap(wordsIn);
}

/** The package's type that an annotation names, through lists, `Optional`, quotes and the file's own aliases. */
function packageTypeOf(context: Context, annotation: Range | undefined): PackageType | undefined {
  if (context.packageNames.size === 0) return undefined;
  const written = (at: Range | undefined): string | undefined =>
    at && at.end - at.start < MAX_LENGTH ? textOf(context, at).replace(/\s/g, "") : undefined;
  let lists = 0;
  for (let type = written(annotation), step = 0; type && step < MAX_STEPS; step++) {
    const [, first = "", last] = NAME.exec(type) ?? [];
    const imported = context.packageNames.get(first);
    if (imported !== undefined) {
      const name = last ?? imported.name ?? "";
      return lists < 2 ? { specifier: imported.specifier, name, isList: lists > 0 } : undefined;
    }
    const item: string | undefined = LIST.exec(type)?.[1];
    if (item) lists++;
    type = item ?? TRANSPARENT.exec(type)?.slice(1).find(Boolean) ?? written(context.aliases.get(type));
  }
  return undefined;
}
