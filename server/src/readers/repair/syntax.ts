/** The little that has to be known of a language to find its brackets and entries in text that does not parse. */
export interface Syntax {
  lineComment: string;
  blockComments: boolean;
  /** The characters that start a string. */
  quotes: string;
  /** The delimiters of strings that may span lines. */
  longQuotes: string[];
  /** Holds only values, with no names through which one part could refer to another. */
  data: boolean;
  /** Has braces that hold statements, regular expressions and `${}` in long strings. */
  script: boolean;
  /** Arguments may be spelt `key=value`. */
  keywordArguments: boolean;
  /** By opening bracket, an entry that the reader takes for "more may come here". */
  holes: Record<string, string>;
}

const JSON_SYNTAX: Syntax = {
  lineComment: "//",
  blockComments: true,
  quotes: '"',
  longQuotes: [],
  data: true,
  script: false,
  keywordArguments: false,
  holes: { "{": ",", "[": "," },
};

const TYPESCRIPT_SYNTAX: Syntax = {
  ...JSON_SYNTAX,
  quotes: "\"'`",
  longQuotes: ["`"],
  data: false,
  script: true,
  // The parser reports a stray character and goes on, where a stray comma would make it leave the object.
  holes: { "{": "¬", "[": "_," },
};

export const PYTHON_SYNTAX: Syntax = {
  lineComment: "#",
  blockComments: false,
  quotes: "\"'",
  longQuotes: ['"""', "'''"],
  data: false,
  script: false,
  keywordArguments: true,
  holes: { "{": "**_,", "[": "*_,", "(": "**_," },
};

const SYNTAXES = new Map([
  ["json", JSON_SYNTAX],
  ["jsonl", JSON_SYNTAX],
  ["typescript", TYPESCRIPT_SYNTAX],
  ["python", PYTHON_SYNTAX],
  ["notebook", PYTHON_SYNTAX],
]);

/** The syntax of the first of these languages that is written in brackets and commas. */
export function syntaxOf(languageIds: string[]): Syntax | undefined {
  return languageIds.map((id) => SYNTAXES.get(id)).find((syntax) => syntax !== undefined);
}
