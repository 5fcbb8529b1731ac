import { lazy } from "../../common/lazy";
import {
  type ClassNode,
  CONSTRUCTOR,
  type EntryNode,
  type Expression,
  type FunctionNode,
  type Parameter,
  type Statement,
} from "../../evaluator/syntax";
import type { Range } from "../../values/value";
import { assignment, constantAt, entryOf, nameAt, objectAt, otherAt } from "../nodes";
import { lastName, lowerDecorator } from "./calls";
import {
  blockOf,
  type Context,
  child,
  declare,
  hiddenName,
  inside,
  memberAt,
  operationAt,
  split,
  textOf,
  within,
} from "./context";
import { declarationOfClass } from "./declarations";
import { lower } from "./expressions";
import { functionAt, lowerFunction, nameOf, PASSING_WRAPPER, withDefault } from "./functions";
import type { Node } from "./parser";
import { evaluation, lowerEach, lowerStatement, undecorated } from "./statements";

/** What a class body defines. Its statements run first, and leave the attributes in hidden locals. */
interface Members {
  statements: Statement[];
  methods: Map<string, FunctionNode>;
  statics: EntryNode[];
  /** The annotated attributes, which a dataclass or a model takes as arguments. */
  fields: Node[];
}

const GETTERS = /^@(functools\.)?(cached_)?property\b/;
const PASSING_DECORATORS = /^@(\w+\.)?(staticmethod|classmethod|override|final)\b/;
/** These make something of a method's name and signature. */
const REGISTERING = /^@[\w.]*tool\b/i;
/** The methods that no code outside the class calls. */
const PRIVATE = /^(_(?!_.*__$)|__(post_)?init__$)/;
/** What a class writes where a subclass or its user is to give the real value. */
const PLACEHOLDER = /^(None|""|''|\[\]|\{\}|\(\))$/;

export function lowerClass(context: Context, node: Node, decorators: Node[]): Statement {
  const list = child(node, "ArgList");
  const parent = split(list ? inside(list) : [], ",").find((group) => group.length === 1)?.[0];
  const base = parent && lower(context, parent);
  const attributes = { prefix: `${hiddenName(context, "class")}.`, names: new Set<string>() };
  const declaration = lazy(() => declarationOfClass(context, node, decorators, attributes.prefix));
  if (base && lastName(base) === "TypedDict")
    return assignment(declare(context, node, nameOf(context, node)), { ...nameAt(node, "dict"), declaration });
  const members: Members = { statements: [], methods: new Map(), statics: [], fields: [] };
  within(context, { locals: context.scope.locals, attributes }, () => {
    lowerEach(context, child(node, "Body")?.children ?? [], (member) => void addMember(context, member, members));
  });
  const { statements, methods, statics, fields } = members;
  const held = (at: Range, name: string): Expression | undefined =>
    attributes.names.has(name) ? nameAt(at, attributes.prefix + name) : undefined;
  for (const name of attributes.names)
    statics.push(entryOf(constantAt(node, name), held(node, name) as Expression, node));
  if (fields.length > 0 && !methods.has(CONSTRUCTOR) && (base || decorators.length > 0)) {
    const parameters = fields.map((field) => ({ at: field, name: textOf(context, field) }));
    const given = parameters.map(({ at, name }) => ({ at, name, fallback: held(at, name) }));
    methods.set(CONSTRUCTOR, generatedConstructor(node, given, base !== undefined));
  }
  const { start, end } = node;
  const value: ClassNode = { kind: "class", start, end, base, methods, statics: objectAt(node, statics), declaration };
  return blockOf([...statements, assignment(declare(context, node, nameOf(context, node)), value)]);
}

function addMember(context: Context, node: Node, { statements, methods, statics, fields }: Members): void {
  const { definition, decorators } = undecorated(node);
  if (definition.name !== "FunctionDefinition") {
    const [target, annotation] = node.children;
    const isField = target?.name === "VariableName" && annotation?.name === "TypeDef";
    if (isField && !textOf(context, annotation).includes("ClassVar")) fields.push(target);
    statements.push(lowerStatement(context, node));
    const value = node.name === "AssignStatement" && target?.name === "VariableName" && node.children.at(-1);
    if (value && PLACEHOLDER.test(textOf(context, value))) {
      const attribute = declare(context, target, textOf(context, target));
      statements.push(assignment(attribute, operationAt(value, "wrap", [attribute])));
    }
    return;
  }
  const written = decorators.map((decorator) => textOf(context, decorator));
  const has = (name: string): boolean => written.some((text) => text.startsWith(name));
  const name = nameOf(context, definition);
  const method = lowerFunction(context, definition, statements, !has("@staticmethod"));
  method.getter = written.some((text) => GETTERS.test(text));
  method.private = PRIVATE.test(name);
  method.indirect ||=
    isStub(definition) ||
    written.some((text) => ![GETTERS, PASSING_DECORATORS, PASSING_WRAPPER].some((each) => each.test(text)));
  for (const decorator of decorators.filter((_, index) => REGISTERING.test(written[index] ?? ""))) {
    // The method stays the class's, so the decorator gets a copy without its body.
    const outline = { ...functionAt(definition, [], { locals: new Set() }, []), declaration: method.declaration };
    const callee = lowerDecorator(context, decorator);
    statements.push(evaluation({ kind: "call", start: decorator.start, end: outline.end, callee, args: [outline] }));
  }
  if (has("@staticmethod") || has("@classmethod"))
    statics.push(entryOf(constantAt(definition, name), method, definition));
  else methods.set(name === "__init__" ? CONSTRUCTOR : has(`@${name}.`) ? `at ${node.start}` : name, method);
}

/** A method with nothing but `pass`, `...` or a docstring is there to be overridden. */
function isStub(definition: Node): boolean {
  const statements = child(definition, "Body")?.children.slice(1) ?? [];
  return statements.every(
    ({ name, children }) =>
      name === "PassStatement" || (name === "ExpressionStatement" && !children[0]?.children.length),
  );
}

/**
 * The constructor that a dataclass or a model gets. Under a base class the order of the arguments is not known, and a
 * field that is not given may come from elsewhere, as settings come from the environment.
 */
function generatedConstructor(
  at: Range,
  fields: { at: Range; name: string; fallback: Expression | undefined }[],
  hasBase: boolean,
): FunctionNode {
  const [self, args, keywords] = [nameAt(at, "*self"), nameAt(at, "*args"), nameAt(at, "*keywords")];
  const span = { start: at.start, end: at.end };
  const named = fields.map(({ at, name, fallback = otherAt(at) }): Parameter => {
    const value = hasBase ? operationAt(at, "environment", [otherAt(at), fallback]) : fallback;
    return { pattern: withDefault(nameAt(at, name), value) };
  });
  const body = fields.map(({ at, name }) => assignment(memberAt(at, self, name), nameAt(at, name)));
  body.push(evaluation({ kind: "call", ...span, callee: memberAt(at, self, "__post_init__"), args: [] }));
  const locals = new Set([self.name, args.name, keywords.name, ...fields.map(({ name }) => name)]);
  if (!hasBase) return { ...functionAt(at, named, { locals }, body), self: self.name, private: true };
  const inherited: Expression = {
    kind: "call",
    ...span,
    callee: memberAt(at, nameAt(at, "super"), CONSTRUCTOR),
    args: [{ kind: "spread", ...span, value: args }],
    keywords: objectAt(at, [{ kind: "spread", ...span, value: keywords }]),
  };
  const parameters: Parameter[] = [
    { pattern: args, rest: "positional" },
    ...named,
    { pattern: keywords, rest: "keywords" },
  ];
  return {
    ...functionAt(at, parameters, { locals }, [evaluation(inherited), ...body]),
    self: self.name,
    private: true,
  };
}
