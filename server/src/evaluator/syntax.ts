import type { Source } from "../values/source";
import type { Range } from "../values/value";
import type { SyntaxNode } from "./children";
import type { Language, Operation } from "./language";
import type { Module } from "./slice/places";

/** One file in the neutral syntax. A reader drops what cannot change a value: casts, parentheses, `await`. */
export interface Program {
  source: Source;
  language: Language;
  body: Block;
  /** What other files can import by name, as expressions in the module's scope. */
  exports: Map<string, Expression>;
  /** Modules whose exports are passed on wholesale. */
  reexports: string[];
  /** Stands for the whole module where that is a value of its own, as `module.exports` or a JSON file is. */
  exportedValue?: Expression;
  /** The specifier of every import. */
  imports: string[];
  /** The variables and results that have a type of the program's own, which a change of their value may not fit. */
  annotated?: Set<object>;
  /** All its names and strings, also those that `body` leaves out, as in types and decorators. */
  words?(): Expression[];
  /** The interfaces, object types and annotated classes that it declares. A field's value is its type. */
  recordTypes?(): ObjectNode[];
  /** Each run of statements, of a class's members or of a long literal's entries, ahead of the runs inside it. */
  runs?: Sibling[][];
  /** The statements on which the lowering of others depends: of all, or where `isLocal` of those in their function. */
  premises?: (Range & { isLocal?: true })[];
  /** Its names resolved, once the evaluator has needed them. */
  module?: Module;
}

export interface Sibling extends Range {
  /** Undefined for a member of a class. */
  node: SyntaxNode | undefined;
}

export type Expression =
  | ConstantNode
  | NameNode
  | ObjectNode
  | ListNode
  | MemberNode
  | CallNode
  | FunctionNode
  | ClassNode
  | BinaryNode
  | ImportNode
  | Node<"template", { parts: Expression[] }>
  | Node<"not", { operand: Expression }>
  | Node<"conditional", { test: Expression; yes: Expression; no: Expression }>
  | Node<"assign", { target: Pattern; value: Expression; operator?: BinaryOperator }>
  | Node<"delete", { target: MemberNode }>
  /** Syntax that means a built-in operation, such as a comprehension or a slice. The receiver comes first. */
  | Node<"operation", { name: Operation; args: Expression[] }>
  /** A value that an annotation or a cast gives a type from a package. */
  | Node<"typed", { value: Expression; type: PackageType }>
  /** Anything else. Its parts are evaluated, and the functions among them may be called at any time. */
  | Node<"other", { parts: Expression[] }>;

type Node<Kind extends string, Fields> = Range & { kind: Kind } & Fields;

export type ConstantNode = Node<"constant", { value: string | number | boolean | null | undefined }>;
/** `declaration` is for a class that stands for a built-in at run time, as a typed dictionary does. */
export type NameNode = Node<"name", { name: string; declaration?: () => Declaration }>;
/** `broken` says that the literal holds a syntax error, so entries may be missing. */
/** Where keys are `unique`, one that comes twice is an error, so no spread overrides a written one. */
export type ObjectNode = Node<"object", { entries: (EntryNode | SpreadNode)[]; broken?: boolean; unique?: boolean }>;
export type ListNode = Node<"list", { items: Element[]; broken?: boolean }>;
/** Both `a.b` and `a[b]`. */
export type MemberNode = Node<"member", { object: Expression; key: Expression; optional?: boolean }>;
export type CallNode = Node<"call", { callee: Expression; args: Element[]; keywords?: ObjectNode }>;
export type BinaryNode = Node<"binary", { operator: BinaryOperator; left: Expression; right: Expression }>;
/** One export of a module, or without a name the module itself. */
export type ImportNode = Node<"import", { specifier: string; name?: string }>;

/** `valueStart` takes in the parentheses and casts around the value. */
export type EntryNode = Node<"entry", { key: Expression; keyEnd: number; valueStart: number; value: Expression }>;
export type SpreadNode = Node<"spread", { value: Expression }>;
export type Element = Expression | SpreadNode;

/** `==` is strict equality, `~=` takes null and undefined as equal, and `|` merges two objects. */
export type BinaryOperator = "+" | "-" | "*" | "|" | "==" | "~=" | "<" | "<=" | ">" | ">=" | "in" | "and" | "or" | "??";

export interface FunctionNode extends Range {
  kind: "function";
  parameters: Parameter[];
  /** The name that the receiver is bound to: `this`, `self`. */
  self?: string;
  /** Its locals include the parameters' names. */
  body: Block;
  /** A method that runs when its name is read. */
  getter?: boolean;
  /** A method that only its own class can call. */
  private?: boolean;
  /** Its result is not what it returns, as for a generator. */
  indirect?: boolean;
  declaration?: () => Declaration;
}

export interface Parameter {
  pattern: Pattern;
  /** Takes all remaining positional or keyword arguments. */
  rest?: "positional" | "keywords";
}

export interface ClassNode extends Range {
  kind: "class";
  base?: Expression;
  /** The one under `CONSTRUCTOR` also sets the fields. Inherited ones are members of the name `super`. */
  methods: Map<string, FunctionNode>;
  /** Members of the class itself. Instances see them too. */
  statics: ObjectNode;
  declaration?: () => Declaration;
}

/**
 * What a function or a class says about itself, for libraries that read it by reflection. It is lowered on first use
 * and never run: `declarations.ts` resolves its names.
 */
export interface Declaration {
  name: NameNode;
  /** Its documentation, without the indentation. */
  doc?: ConstantNode;
  decorators: Expression[];
  bases: Expression[];
  /** Named arguments among a class's bases. */
  options?: ObjectNode;
  /** A function's named parameters without the receiver, or a class's attributes and inner classes. */
  members: DeclaredMember[];
  /** The function takes further arguments of any name or number. */
  hasRest?: boolean;
}

export interface DeclaredMember {
  name: NameNode;
  type?: Expression;
  value?: Expression;
  doc?: ConstantNode;
}

export const CONSTRUCTOR = "constructor";

export interface PackageType {
  specifier: string;
  /** The last part of its name. */
  name: string;
  /** The value is a list of that type. */
  isList: boolean;
  /** Required fields may be left out. */
  partial?: boolean;
}

export type Pattern =
  | NameNode
  | MemberNode
  | Node<"fields", { fields: { key: Expression; pattern: Pattern }[]; rest?: Pattern }>
  /** `exact` says that a list of another length is an error. */
  | Node<"items", { items: (Pattern | undefined)[]; rest?: Pattern; exact?: true }>
  | Node<"default", { pattern: Pattern; value: Expression }>;

/** A declaration is an assignment to one of `locals`. Hoisted ones come first. */
export interface Block {
  kind: "block";
  locals: string[];
  body: Statement[];
}

export type Statement =
  | Block
  | LoopNode
  | EachNode
  | TryNode
  | { kind: "expression"; value: Expression }
  | { kind: "if"; test: Expression; yes: Statement; no?: Statement }
  | { kind: "return" | "throw"; value?: Expression }
  | { kind: "break" | "continue"; label?: string }
  /** What a `break` leaves: a switch, or with a label any statement. */
  | { kind: "breakable"; label?: string; body: Statement };

/** Without a test it runs until something leaves it. */
export interface LoopNode {
  kind: "loop";
  label?: string;
  test?: Expression;
  body: Statement;
  update?: Expression;
}

export interface EachNode {
  kind: "each";
  label?: string;
  /** Names that are new in each round. */
  locals: string[];
  target: Pattern;
  list: Expression;
  body: Statement;
}

export interface TryNode {
  kind: "try";
  body: Statement;
  /** A caught error is a local that nothing assigns. */
  handler?: Statement;
  finalizer?: Statement;
}

/** What a keyword argument calls it. */
export function nameOfParameter({ pattern }: Parameter): string {
  const target = pattern.kind === "default" ? pattern.pattern : pattern;
  return target.kind === "name" ? target.name : "";
}

/** False where a package's `from . import name` only brings in a module of that name. */
export function definesExport(program: Program | undefined, name: string): boolean {
  const node = program?.exports.get(name);
  return node !== undefined && !(node.kind === "import" && /^\.*$/.test(node.specifier));
}
