import { groupBy } from "../common/grouping";
import { memoised } from "../common/lazy";
import { isNamedAsTest } from "../common/test-files";
import type { Files } from "../values/reading";
import type { Source } from "../values/source";
import type { Span } from "../values/value";
import { forEachChild, type SyntaxNode } from "./children";
import type { Invocation } from "./invocation";
import type { Language } from "./language";
import type { Observer } from "./observer";
import type { Run } from "./run";
import type { Scope } from "./scope";
import { inside, type Module, type Place } from "./slice/places";
import type { CallNode, Program } from "./syntax";
import type { Opaque, Term } from "./terms/terms";

/** All that the evaluator is told about one library. */
export interface Integration {
  /** The specifiers of its packages. They are never looked for in the project, and what they are given is worked out. */
  packages?: RegExp;
  /** The library's own names, in any case. A file that has one is searched for signs. */
  words?: RegExp;
  /** What to look for. */
  signs: Sign[];
  /** The one language in which to look. */
  language?: Language["name"];
  /** What a test defines with it is never checked. */
  skipsTests?: true;
  /** What a call of unknown code does. Undefined for a call that is not this library's. */
  call?(callee: Opaque, call: Invocation): Term | undefined;
  /** The names of its functions and methods that give new data, which the program may go on to change. */
  builds?: ReadonlySet<string>;
  /** The argument whose result `call` asks for, where this call may be the library's. */
  callbackOf?(call: CallNode): SyntaxNode | undefined;
  /** A member of something that `call` gave. */
  member?(owner: Opaque, key: string, run: Run): Term | undefined;
  /** Whether what a package gives has methods of its own under the names of the built-in ones, such as `trim`. */
  ownsMethods?(specifier: string): boolean;
  /** The value of an imported name, such as `package.NAME`. */
  constant?(name: string, span: Span): Term | undefined;
}

/** A kind of place from which evaluation starts. */
export interface Sign {
  /**
   * A file with such a place matches this, or all of these, in its text or its path; of an inner list, any one will do.
   * That only spares files a parse. Each pattern is tried once for all signs, so the cheapest and most shared comes first.
   */
  text: RegExp | (RegExp | RegExp[])[];
  /** Where its integration has several languages, the one in which to look. */
  language?: Language["name"];
  on: SyntaxNode["kind"];
  kind: RootKind;
  /** What it leads to is checked in its own files too, so a file with no other root may run out of budget silently. */
  isExtra?: true;
  /** For a call: no rule needs to know what the program does with its result. */
  ignoresResult?: true;
  /** For a call: the only keys that are worked out, of its keywords or of the options that are written in place. */
  options?: { exact: string[]; prose?: string[] };
  /** For a wrapper: whether a call in the function that it leads to passes its subject on, and so is a wrapper too. */
  relays?(call: CallNode): boolean;
  /** A condition on the whole file, which is tested once. */
  appliesTo?(module: Module): boolean;
  matches(place: Place): boolean;
  /** What a definition means. It hears of the value each time that the place is evaluated in the file being checked. */
  define?(term: Term, node: SyntaxNode, scope: Scope): void;
  /** Likewise for a call's arguments, before the callee gets them. */
  meet?(call: Invocation): void;
  /** What a literal means. Every name is unknown in the scope. */
  read?(place: Place, scope: Scope): void;
  /** For an outline: the members that are read. Methods among them may be called without arguments. */
  members?(place: Place): string[];
}

/**
 * - `request`: a call. Its callee and arguments are worked out, and each use of its result is run.
 * - `definition`: a value. It is worked out, and each use of it is run.
 * - `outline`: an object, a class, or the items of a list or a call. Only some members are worked out, and no use.
 * - `wrapper`: a call that may lead to a request in another file, which is then opened.
 * - `sender`: a function that is passed around. Each call that it reaches is a request.
 * - `literal`: a value that is read alone after the run. It adds nothing to the slice.
 */
export type RootKind = "request" | "definition" | "outline" | "wrapper" | "sender" | "literal";

export interface Root {
  place: Place;
  kind: RootKind;
  sign: Sign;
}

/** What the evaluator is asked to find out. */
export interface Question {
  integrations: Integration[];
  /** No sign counts in a file that has none of these in its text or its path. */
  words: RegExp;
  /** Keys under which prose stands. No imported function is followed for it. */
  proseKeys: ReadonlySet<string>;
  /** The one of them for which it matters where the prose comes from. */
  tracedKey: string;
  /** Keys under which a schema stands. */
  schemaKeys: ReadonlySet<string>;
  /** Keys under which a scalar nearly always stands, so that handing it over changes nothing. */
  scalarKeys: ReadonlySet<string>;
  /** The values are to be sent, and so must have their exact form. */
  forSending?: true;
  observe(run: Run): Observer;
  /** For integrations whose library writes one thing or another by its release. */
  packageVersion: Files["packageVersion"];
  /** For integrations that look at files which nothing imports. */
  open(uri: string, files: Files): Program | undefined;
}

export function isPackage({ integrations }: Question, specifier: string): boolean {
  return integrations.some(({ packages }) => packages?.test(specifier));
}

/** The signs that count in a file. A test has a mock behind the wrappers and senders that it names, and makes up literals. */
export function signsFor(integrations: Integration[], language: Language["name"], isTest: boolean): Sign[] {
  return integrations
    .filter((each) => (each.language ?? language) === language && !(isTest && each.skipsTests))
    .flatMap(({ signs }) => signs)
    .filter(
      (sign) => (sign.language ?? language) === language && !(isTest && /^(wrapper|sender|literal)$/.test(sign.kind)),
    );
}

/** A file's own name, and those of two folders. Further up lies the project's name, which says nothing of this file. */
export function nearestNames(uri: string): string {
  return uri.split(/[\\/]/).slice(-3).join("/");
}

/** Makes the test of whether a file may hold a sign. */
export function signTest({ text, uri }: Pick<Source, "text" | "uri">, words: RegExp): (sign: Sign) => boolean {
  const path = nearestNames(uri);
  const has = memoised((pattern: RegExp) => pattern.test(text) || pattern.test(path));
  return (sign) => has(words) && [sign.text].flat().every((any) => [any].flat().some(has));
}

export function rootsIn(module: Module, question: Question): Root[] {
  module.roots ??= rootsAmong(module.places, signsIn(module, question));
  return module.roots;
}

/** The signs that a module may have, by the kind of their nodes. */
export function signsIn(module: Module, question: Question): Map<SyntaxNode["kind"], Sign[]> {
  if (module.signs) return module.signs;
  const signs = signsOf(module.program, question).filter(signTest(module.program.source, question.words));
  module.signs = groupBy(signs, (sign) => (sign.appliesTo?.(module) === false ? [] : [sign.on]));
  return module.signs;
}

export function rootsAmong(places: Place[], signs: Map<SyntaxNode["kind"], Sign[]>): Root[] {
  const roots: Root[] = [];
  const test = (place: Place): void => {
    const candidates = signs.get(place.node.kind);
    if (candidates)
      for (const sign of candidates) if (sign.matches(place)) roots.push({ place, kind: sign.kind, sign });
  };
  places.forEach(test);
  // Constants have no places of their own.
  for (const place of signs.has("constant") ? places : [])
    forEachChild(place.node, (child) => child?.kind === "constant" && test(inside(place, child)));
  return roots;
}

export function signsOf({ language, source }: Program, { integrations }: Question): Sign[] {
  return signsFor(integrations, language.name, isNamedAsTest(source.uri));
}
