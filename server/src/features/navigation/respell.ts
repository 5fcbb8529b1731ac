import { spell } from "../../check/spell";
import { programOf } from "../../readers";
import { referencesOf } from "../../references/bindings";
import { usesOfExport } from "../../references/exports";
import { nodesIn } from "../../references/places";
import { replace, type TextEdit } from "../../values/edit";
import type { Files } from "../../values/reading";
import type { Span, StringValue } from "../../values/value";

const IDENTIFIER = /^[A-Za-z_]\w*$/;

/**
 * The edits that make a place spell another name, whether it is a string, a key, a field or a function's name.
 * Undefined when the name is computed there, or the new one cannot stand in its place.
 */
export function respelt(span: Span | StringValue, name: string, newName: string, files: Files): TextEdit[] | undefined {
  const { source, start, end } = span;
  const written = source.text.slice(start, end);
  if (/^["'`]/.test(written) && written.slice(1, -1) === name)
    return [{ start: start + 1, end: end - 1, text: newName }];
  const program = written === name ? programOf(source) : undefined;
  if (!program) {
    const changes =
      "derived" in span && span.derived
        ? undefined
        : spell([replace({ ...span, kind: "string", value: name }, newName)]);
    return changes?.[0]?.edits;
  }
  const references = referencesOf(program);
  const nodes = nodesIn(program, span);
  const key = nodes.find(({ kind }) => kind === "constant");
  const [parent] = key ? references.parentsOf(key) : [];
  const isPlain = IDENTIFIER.test(newName);
  const quoted = source.spellValue(newName, start) ?? JSON.stringify(newName);
  if (parent?.kind === "member")
    return [
      isPlain ? { start, end, text: newName } : { start: start - (parent.optional ? 0 : 1), end, text: `[${quoted}]` },
    ];
  if (parent?.kind === "entry") {
    const isKeyword = source.text.slice(end, parent.valueStart).includes("=");
    const text = (isPlain ? newName : quoted) + (parent.end === end ? `: ${name}` : "");
    return isKeyword && !isPlain ? undefined : [{ start, end, text }];
  }
  const variable = nodes.find((node) => node.kind === "name");
  if (!variable || !isPlain || references.lookUp(newName, variable).scope) return undefined;
  const binding = references.bindingOf(variable);
  const isImported = references.exportsOf(binding).some((each) => usesOfExport(program, each, files).found.length > 0);
  const places = [...binding.writes, ...binding.reads].map(({ node }) => node);
  if (isImported || places.some((node) => source.text.slice(node.start, node.end) !== name)) return undefined;
  return places.map((node) => ({ start: node.start, end: node.end, text: newName }));
}
