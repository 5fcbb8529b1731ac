import type { Edit } from "../../values/edit";
import type { Source } from "../../values/source";
import type { Outline } from "../spelling/dialect";

const RESERVED =
  /^(and|as|assert|async|await|break|class|continue|def|del|elif|else|except|finally|for|from|global|if|import|in|is|lambda|nonlocal|not|or|pass|raise|return|try|while|with|yield|None|True|False)$/;

/**
 * A keyword may not be a reserved word, nor override one that `**` supplies, and an argument list is no value that could
 * be replaced. Gives an edit that respects this, where there is one.
 */
export function respectingKeywords(edit: Edit, source: Source, outline: Outline): Edit | undefined {
  if (edit.kind === "replace") {
    const literal = outline.literalAround(edit.value.end - 1);
    return literal?.keywords && literal.start === edit.value.start ? undefined : edit;
  }
  if (edit.kind === "rename")
    return RESERVED.test(edit.key) && !/["']/.test(source.text.charAt(edit.property.start)) ? undefined : edit;
  if (edit.kind !== "set" && edit.kind !== "unset") return edit;
  const { object, key } = edit;
  const literal = outline.literalAround(object.end - 1);
  if (!literal?.keywords) return edit;
  const property = object.properties.find((each) => each.key === key);
  if (!property) return edit.kind === "set" && RESERVED.test(key) ? undefined : edit;
  if (property.source.uri !== source.uri) return undefined;
  const home = outline.literalAround(property.start);
  if (!home || home.end === literal.end) return edit;
  // The dictionary that supplies the key is edited instead, unless other calls spread it too.
  const spreads = literal.entries
    .map(({ start, end }) => source.text.slice(start, end))
    .filter((text) => /^\*\*/.test(text));
  const isShared = spreads.some((text) => source.text.indexOf(text) !== source.text.lastIndexOf(text));
  return isShared ? undefined : { ...edit, object: { ...object, start: home.start, end: home.end } };
}
