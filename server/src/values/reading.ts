import { belongsToTests } from "../common/test-files";
import type { ConsultedFiles } from "./consulted";
import type { Source } from "./source";
import type { Range, Span, Value } from "./value";

/** What a reader finds in one text, before anything is recognised or judged. */
export interface Reading {
  source: Source;
  candidates: Candidate[];
  /** Why there are none. The reading is still worth keeping, as the next edit would fail as slowly. */
  failure?: Error;
  /** Readings that share it have the same values, but for their places and their prose. */
  evaluation?: { consulted: ConsultedFiles };
  /** An object that holds one of these is open, and an array has a gap there, so nothing seems to be missing. */
  syntaxErrors: SyntaxProblem[];
  /** The other files that the reader opened or looked for. */
  dependencies: string[];
  /** For a data file, about how many values it keeps in memory. */
  size?: number;
  /** Reads the file's next text from this reading's values, which may make this reading void. Undefined if it cannot. */
  afterEdit?(text: string, files: Files): Reading | undefined;
}

export interface SyntaxProblem extends Range {
  message: string;
  /** The parser may be at fault, so it is not reported. */
  unsure?: true;
}

/** A value that may be meant for the API. Without a role, it and what it holds are recognised by shape. */
export interface Candidate {
  value: Value;
  /** What a call or a type annotation says that it is. */
  role?: Role;
  call?: Call;
  via?: Via;
  /** It stands in a program, which may complete or convert it, and not in a data file. */
  inProgram?: true;
  /** Code that was not followed may change it, or where it goes, before it is sent. */
  mayChange?: true;
  /** The step budget ran out, so parts of it were not worked out. */
  partial?: true;
  /** It is a whole YAML document, to which a command's flags may add `model` and `max_tokens`. */
  takesFlags?: true;
}

/** The library that makes a tool or a request of what the author wrote. */
export interface Via {
  /** Its key in schemas/frameworks, which says who gets the result and what the library repairs. */
  library: string;
  /** The tool is only seen to be defined, so the code that lists it may change it. */
  unlisted?: true;
  /** The server has the tool only under some condition, or as one of its versions. */
  optional?: true;
  /** The author's spelling of the API's field names, where that is not the library's usual one. */
  words?: Record<string, string>;
  /** What must also hold for a fault to count, such as "if the model is Claude". Errors become warnings that say so. */
  condition?: string;
}

/** `fields` are some fields of a request, in an open object. */
export type Role = "request" | "fields" | "batch" | "tools" | "tool" | "messages" | "message";

/** How a body is sent. The candidate's value is the body as it goes on the wire, without SDK-only parameters. */
export interface Call {
  /** The callee, or whatever else stands for the call in the text. */
  span: Span;
  endpoint: Endpoint | undefined;
  /** Set when the client's class says so. */
  platform?: Platform;
  /** The URL or base URL: absent for a client that has none set, unknown when it cannot be seen. */
  url: Value;
  /** An object with lower-case keys and string values, `betas` included. Open or unknown when some may be hidden. */
  headers: Value;
  /** On some paths the URL is another service's, which gets the same body. */
  mayGoElsewhere?: true;
  /** It is made under a condition on the SDK's version. */
  forSomeReleases?: true;
  /** The official client that adds its own version header. Undefined for raw HTTP. */
  sdk?: Sdk;
  /** Whether an SDK call goes through `client.beta`. */
  beta?: boolean;
  /** Body fields that this kind of call need not spell out, such as `model` on Bedrock or `messages` on a thread. */
  supplied?: string[];
  /** The server may hold earlier turns, so the messages are only the newest ones. */
  continues?: boolean;
  /** A turn of the SDK's thread helper, which fails when the server cannot thread it. */
  needsThread?: true;
  /** A current SDK adds a `thread` field and its beta, which the body here does not show. */
  threaded?: true;
  /** The model, where it is named outside the body, as in Bedrock's InvokeModel. */
  model?: Value;
  /** The SDK's `betas` parameter as it is written, on a beta call. */
  betas?: Value;
  /** The fields that are given as `extra_body`, which is the way to send what the SDK does not know yet. */
  extraFields?: Span[];
  /** An SDK call that waits for the whole reply, and neither it nor its client sets a time limit. */
  defaultTimeout?: true;
  /** A wrapper, or middleware other than the SDK's own, sees the request, and may rewrite it. */
  intercepted?: true;
  /** The client was given a `fetch` or an HTTP client. */
  ownTransport?: true;
  loop?: LoopFacts;
}

/** What the code around a call is seen to do with the reply. Whether that is a mistake depends on the request. */
export interface LoopFacts {
  /** Picks the one call that is answered, while the whole reply goes back as the assistant turn. */
  onlyAnswered?: Span;
  /** Adds the whole reply as an assistant turn once for each of its calls. */
  repeatedTurn?: Span;
  /** The message that answers the reply's calls, in a loop that never adds the reply. */
  resultsWithoutTurn?: Span;
  /** A `tool_use_id` that is given the reply's id or the tool's name. */
  wrongResultId?: Span;
  /** Takes the reply's first block for text or for a call, and never looks at its type. */
  firstBlockReads: { at: Span; as: "text" | "call" }[];
  /** The code tells replies with calls from those without. */
  looksForCalls: boolean;
  /** Runs a tool whose output reaches this request's `system`. */
  outputInSystem?: Span;
  /** A user text that holds a tool's output, for which no result is sent. */
  outputInText?: Span;
  /** Runs a tool outside any `try`, in code that never sends an error result. */
  unguardedHandler?: Span;
  /** A different `tool_choice` that another turn of the same conversation is sent with. */
  otherChoice?: Span;
}

export type Endpoint = "messages" | "count_tokens" | "batch";
export type Platform = "claude" | "bedrock" | "vertex" | "foundry" | "gateway";
export type Sdk = "typescript" | "python" | "ant";

/** The files that a reader may follow imports into. Only a front knows how to reach them. */
export interface Files {
  /** The reading is for a test run, which needs the system prompt as much as the rest. */
  forSending?: true;
  /** A file's text, unsaved changes first. Undefined when it is missing, outside the project or in a package folder. */
  read(uri: string): string | undefined;
  /** Where the nearest tsconfig and the package workspace send a specifier: URIs that may still lack an extension. */
  aliases(specifier: string, fromUri: string): string[];
  /** The URI of the project's top folder. */
  root?: string;
  /**
   * The project's programs whose text matches, or undefined when it is too large. Left out where there is no project.
   * With `words`, the pattern is global, and the first group of some match must be one of them.
   */
  search?(pattern: RegExp, words?: string[]): string[] | undefined;
  /** Whether it is sure that no program matches. It reads no further than the first that does. */
  lacks?(pattern: RegExp): boolean;
  /** As `search`, for its prompts, scripts and other texts. It reads the disk anew, so only a fix asks. */
  searchTexts?(pattern: RegExp): string[] | undefined;
  /** The release of a package that this file would load: the installed one, else the locked one, else the manifest's. */
  packageVersion(registry: Registry, name: string, fromUri: string): PackageVersion | undefined;
}

export type Registry = "npm" | "pypi";

export interface PackageVersion {
  version: string;
  /** False for the lowest release of a range such as `^1.2.0`, which decides only the major version. */
  exact: boolean;
}

export const NO_FILES: Files = { read: () => undefined, aliases: () => [], packageVersion: () => undefined };

/** The project's programs whose text matches, without tests. None where the project cannot be searched. */
export function searchProduct(files: Files, pattern: RegExp, words?: string[]): string[] {
  return (files.search?.(pattern, words) ?? []).filter((uri) => !belongsToTests(uri, files));
}
