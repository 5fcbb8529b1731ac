const asName = (text: string): string => "_".repeat(text.length);

/** Valid Python that the parser does not know, each with a stand-in of the same length that it does. */
const STAND_INS: [RegExp, (text: string) => string][] = [
  [/\byield(?=[ \t]*(?:[\r\n#;)]|$))/g, asName],
  [/(?<![\w\\"'%])(?:r?t|tr)(?=["'])/gi, (prefix) => prefix.replace(/t/i, "f")],
  [/(?<![\w.])\d+\.(?![\w.])|(?<![\w.])\d+\.(?=[eE][-+]?\d)/g, (number) => number.replace(".", "0")],
  [/\/(?=[ \t]*[,:])/g, asName],
  [/\*(?=\w+(?:, ?\w+)* in\b)|(?<=\bin |\w\[|\+= )\*(?!\*)/g, () => "+"],
  [/(?<=\bas )(?:\([\w, ]+\)|\[[\w, ]+\]|\w+(?:\.\w+|\[[\w"']+\])+)(?= ?[,:)])/g, asName],
  [/(?<=^[ \t]{0,99}@)[\w.]+\[[\w"']+\][\w.]*/gm, asName],
  [/\bprint(?= ?=)/g, asName],
  [/\f/g, () => " "],
];

/** The text to parse once more after an error. Names and values are still read from the real one. */
export function withPlainerSyntax(code: string): string {
  return STAND_INS.reduce((text, [pattern, standIn]) => text.replace(pattern, standIn), code);
}
