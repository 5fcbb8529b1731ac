import { escaped, fileNameOf, wordPattern } from "../../common/text";
import type { Program } from "../../evaluator/syntax";
import { readerFor } from "../../readers";
import { shellReader } from "../../readers/shell/reader";
import { referencesOf } from "../../references/bindings";
import { asidesOf, type ProgramNode } from "../../references/places";
import type { Alteration } from "../../rules/rule";
import { keySpan } from "../../values/access";
import { stepsFrom } from "../../values/path";
import type { Span, Value } from "../../values/value";
import type { Change } from "../spell";
import type { Send, Usage } from "../usage";
import { handlersOf } from "./handlers";
import { wordsFor } from "./other-users";

/** Half a change: the request is mended, and the code that takes the reply still expects the old one. */
export function objectionToReply(
  { part, was }: Alteration,
  sends: Send[],
  changes: Change[],
  uri: string,
  usage: Usage,
): string | undefined {
  const [handler] = sends.flatMap((send) => handlersOf(part, send, usage));
  if (handler)
    return `${handler.how === "unseen" ? "other files may handle" : `${wordsFor(handler, uri)} handles`} the reply`;
  for (const name of [...(was ? [was] : []), ...(part === "custom_id" ? [part] : [])]) {
    const uris = usage.files.search ? usage.files.search(new RegExp(escaped(name))) : [];
    if (!uris) return `other files may use ${JSON.stringify(name)}`;
    for (const each of new Set([uri, ...uris])) {
      const program = usage.programAt(each);
      if (!program && each !== uri) return `${fileNameOf(each)} uses ${JSON.stringify(name)}`;
      if (!program || !mentionOf(name, program, [])) continue;
      const edited = changes.flatMap(({ source, edits }) => edits.map((edit) => ({ source, ...edit })));
      const sent = usage
        .subjectsOf(program.source)
        .flatMap(({ value, batchEntry }) => spansIn(batchEntry?.value ?? value));
      const mention = mentionOf(name, program, [...edited, ...sent], name === part);
      if (mention) return `${wordsFor(mention, uri)} uses ${JSON.stringify(name)}`;
    }
  }
  const text = was && textNaming(was, uri, usage);
  return text ? `${text} uses ${JSON.stringify(was)}` : undefined;
}

/** A prompt or a script that has a name. A file with requests of its own speaks of its own tools, unless it sends this one. */
function textNaming(name: string, own: string, usage: Usage): string | undefined {
  const found = usage.files.searchTexts?.(wordPattern(name))?.find((uri) => {
    const file = { uri, text: usage.files.read(uri) ?? "" };
    const sendsOwn = readerFor(file) === shellReader && file.text.includes(fileNameOf(own));
    return uri !== own && (sendsOwn || usage.subjectsOf(file).length === 0);
  });
  return found && fileNameOf(found);
}

/** A string, key or name outside the `own` spans that has a name as a whole word. */
export function mentionOf(name: string, program: Program, own: Span[], onlyReads = false): ProgramNode | undefined {
  const references = referencesOf(program);
  const word = wordPattern(name);
  const node = [...references.nodes, ...asidesOf(program)].find((node) => {
    if (node.kind !== "constant" || node.value === undefined || !word.test(String(node.value))) return false;
    if (onlyReads && references.parentsOf(node).every((parent) => parent.kind === "entry")) return false;
    return !own.some(
      ({ source, start, end }) => source.uri === program.source.uri && start < node.end && node.start < end,
    );
  });
  return node && { program, node };
}

/** The keys and the scalars that stand in a request itself, where no other code reads them. A prompt or a description may name a tool. */
function spansIn(value: Value): Span[] {
  if (value.kind === "alternatives") return value.options.flatMap((option) => spansIn(option.value));
  if ("value" in value) return value.slot ? [] : [value];
  return stepsFrom(value).flatMap(({ property, value: part }) => [
    ...(property ? [keySpan(property)] : []),
    ...(/^(system|description)$/.test(property?.key ?? "") ? [] : spansIn(part)),
  ]);
}
