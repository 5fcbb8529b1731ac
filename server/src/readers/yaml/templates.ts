import { HOLE, LINE_HOLE } from "../holes";

const PLACEHOLDER = /\$?\{\{\{?[^{}\n]{1,300}\}?\}\}|\{%[^\n]{1,300}?%\}|\$\{[A-Za-z_][^{}"\n]{0,300}\}/g;
const BLOCK_START = /^\s*\{(?:[{%]-?\s*(?:if|for|range|with|define|macro)\b(?!\s*\}\})|\{#\w)/;
const BLOCK_END = /\{(?:[{%]-?\s*end(?:if|for|with|macro)?\s*-?[%}]\}|\{\/)/;

/** The text with holes in place of `{{ x }}`, `{% x %}` and `${X}`, and of the lines that a condition or loop holds. */
export function maskTemplates(text: string): string {
  if (!/\{[{%]|\$\{/.test(text)) return text;
  let depth = 0;
  return text.replace(/\S.*/g, (line) => {
    if (BLOCK_START.test(line)) depth++;
    if (depth === 0) return line.replace(PLACEHOLDER, ({ length }) => HOLE.repeat(length));
    if (BLOCK_END.test(line)) depth--;
    return (line.length < 3 ? " " : HOLE).repeat(line.length);
  });
}

/** A hole on a line of its own may bring any number of entries, so the parser is made to step over it. */
export function hideLineHoles(masked: string): { text: string; offsets: number[] } {
  const offsets: number[] = [];
  if (!masked.includes(HOLE)) return { text: masked, offsets };
  const text = masked.replace(/^([ \t]*)\uFDD0\uFDD0(?=\uFDD0+[ \t]*$)/gm, (_, indent: string, offset: number) => {
    offsets.push(offset + indent.length);
    return indent + LINE_HOLE;
  });
  return { text, offsets };
}
