import type { Files } from "../values/reading";
import type { Source } from "../values/source";
import type { Program } from "./syntax";

/** What the evaluator must know about a language beyond its syntax. */
export interface Language {
  name: "typescript" | "python";
  /** Built-in methods, by name. The receiver is the operation's first argument. */
  methods: ReadonlyMap<string, Operation>;
  /** Global and imported functions, by dotted name: `JSON.stringify`, `os.getenv`. */
  functions: ReadonlyMap<string, Operation>;
  /** An empty list or object counts as false. */
  emptyIsFalse?: boolean;
  /** `list[-1]` is the last item. */
  negativeIndexes?: boolean;
  /** `list += other` and `object |= other` change the list or object itself. */
  addsInPlace?: boolean;
  /** The keys under which a function or a class has its name and its documentation. */
  reflection?: { name: string; doc: string };
  /** The specifier that an imported name has, should it be a module of its own inside a package. */
  submodule?(specifier: string, name: string): string;
  /** The project's own file that a specifier names. */
  resolve(specifier: string, fromUri: string, files: Files): FileText | undefined;
  /** Undefined past a limit. */
  lower(file: FileText): Program | undefined;
}

type FileText = Pick<Source, "uri" | "text">;

/** The project's own program that a specifier in this one names. */
export function importedBy({ language, source }: Program, specifier: string, files: Files): Program | undefined {
  const file = language.resolve(specifier, source.uri, files);
  return file && language.lower(file);
}

export type Operation = ListOperation | ObjectOperation | TextOperation | GeneralOperation;

export type ListOperation =
  /** Adds its arguments at the end. */
  | "push"
  | "unshift"
  /** Adds the items of a list at the end. */
  | "extend"
  /** `(list, index, item)` */
  | "insert"
  | "splice"
  /** `(list, index?)`, or `(object, key, fallback?)` */
  | "pop"
  | "shift"
  /** Drops or reorders items in a way that is not followed. */
  | "rearrange"
  /** Gives some of the items, in any order. */
  | "reorder"
  /** Tuples of one item from each list. */
  | "zip"
  | "concat"
  | "slice"
  | "at"
  | "map"
  | "flatMap"
  | "flat"
  | "filter"
  | "find"
  | "forEach"
  | "some"
  /** Hands the items to a callback in some other way, as `reduce` does. */
  | "visit"
  /** `(iterable, fallback?)` */
  | "first"
  /** Pairs of an index and an item. */
  | "enumerate"
  | "toList"
  | "toSet"
  | "length"
  /** `(list or string, part)` */
  | "includes";

export type ObjectOperation =
  /** Copies the fields of later arguments, and keywords, into the first. */
  | "assign"
  /** A new object from the fields of its arguments and keywords. */
  | "toObject"
  /** `(object, key, fallback?)` */
  | "get"
  /** `(object, key, value)`, unless the key is there. */
  | "setDefault"
  | "keys"
  | "values"
  | "entries"
  | "copy"
  | "deepCopy";

export type TextOperation =
  | "stringify"
  | "parse"
  | "toText"
  /** Between text and bytes, as a method of either or of a coder. */
  | "recode"
  /** `(list, separator)` */
  | "join"
  | "startsWith"
  | "endsWith"
  | "lowerCase"
  | "upperCase"
  /** `(text, characters?)` */
  | "trim"
  | "trimStart"
  | "trimEnd"
  /** `(text, part, replacement)` */
  | "replaceFirst"
  | "replaceAll"
  /** Gives some other string made from its first argument. */
  | "reword";

export type GeneralOperation =
  /** Gives its first argument, as `Promise.all` and `Object.freeze` do here. */
  | "identity"
  /** Gives its last argument, as a cast function does. */
  | "last"
  | "truth"
  | "toNumber"
  /** Gives `string`, `number`, `boolean`, `object`, `function` or `undefined`. */
  | "typeOf"
  | "isList"
  /** `(name, fallback?)` */
  | "environment"
  | "then"
  | "catch"
  | "bind"
  /** `(function, ...arguments)`: the function with its first arguments and keywords already given. */
  | "partial"
  /** Changes nothing that it is given, as logging does. */
  | "inspect"
  /** Changes nothing, but its result can give its arguments back, as a `Map` does. */
  | "wrap";
