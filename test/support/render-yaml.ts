import { Marked, readKey } from "./cases";

const isBlock = (value) => value !== null && typeof value === "object" && entriesOf(value).length > 0;
const entriesOf = (container) => Object.entries(container).filter(([, value]) => value !== undefined);
const isPlain = (text) => /^[a-z_][\w-]{3,}$/i.test(text) && !/^(true|false|null)$/i.test(text);
const spell = (value) => (typeof value === "string" && isPlain(value) ? value : JSON.stringify(value));

/** Writes a case in block style, with a comment above each entry, and records the marked places. */
export function renderYaml(value) {
  const out = { text: "---", marks: [], comments: 0 };
  write(value, "", out);
  return { ...out, text: `${out.text}\n` };
}

function write(written, indent, out) {
  const isMarked = written instanceof Marked;
  const value = isMarked ? written.value : written;
  const mark = (length) => out.marks.push({ start: out.text.length, end: length && out.text.length + length });
  if (!isBlock(value)) {
    out.text += " ";
    if (isMarked) mark(spell(value).length);
    out.text += spell(value);
    return;
  }
  for (const [index, [key, member]] of entriesOf(value).entries()) {
    out.text += `\n${indent}# note ${++out.comments}.\n${indent}`;
    if (isMarked && index === 0) mark(undefined);
    const { name, isMarked: onKey } = readKey(key);
    if (onKey) mark(spell(name).length);
    out.text += Array.isArray(value) ? "-" : `${spell(name)}:`;
    write(member, `${indent}  `, out);
  }
}
