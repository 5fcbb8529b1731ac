import type * as Yaml from "yaml";
import { lazy } from "../../common/lazy";
import type { Range } from "../../values/value";

export const yaml = lazy(() => require("yaml") as typeof Yaml);

/** The parser's tree keeps the words of comments but not their places, so they come from its lexer. */
export function commentsIn(text: string): Range[] {
  const { Lexer, CST } = yaml();
  const markers = new Set([CST.DOCUMENT, CST.FLOW_END, CST.SCALAR]);
  const comments: Range[] = [];
  let offset = 0;
  let previous = "";
  for (const token of new Lexer().lex(text)) {
    if (token.startsWith("#") && previous !== CST.SCALAR) comments.push({ start: offset, end: offset + token.length });
    if (!markers.has(token)) offset += token.length;
    previous = token;
  }
  return comments;
}
