import { expect, it } from "vitest";
import { typescriptReader } from "../../server/src/readers/typescript/reader";
import { get } from "../../server/src/values/access";
import { NO_FILES } from "../../server/src/values/reading";
import { analyseText } from "./analyse";

const ROOT = "file:///project/";

/** Declares `client`, and `send(fields)` is short for a call that sends them. */
export const PRELUDE = 'import Anthropic from "@anthropic-ai/sdk";\nconst client = new Anthropic();\n';

const expand = (code) => PRELUDE + code.replaceAll(/(?<![.\w])send\(/g, "client.messages.create(");

export function readProgram(text, files = {}, name = "main.ts") {
  const read = (uri) => (Object.hasOwn(files, uri.slice(ROOT.length)) ? files[uri.slice(ROOT.length)] : undefined);
  const aliases = (specifier) => (specifier.startsWith("@/") ? [`${ROOT}src/${specifier.slice(2)}`] : []);
  return typescriptReader.read({ uri: ROOT + name, text }, { ...NO_FILES, read, aliases });
}

/**
 * A value in brief: `?` is unknown, `?string` has a type, `...` is a gap or an open object, `-` is absent,
 * and `(a | b~ | c=)` are a firm, a doubtful and a default option.
 */
export function show(value) {
  switch (value.kind) {
    case "absent":
      return "-";
    case "unknown":
      return value.gap ? "..." : `?${value.type ?? ""}`;
    case "alternatives":
      return `(${value.options.map(({ value, standing }) => show(value) + { firm: "", doubtful: "~", default: "=" }[standing]).join(" | ")})`;
    case "array":
      return `[${value.items.map(show).join(", ")}]`;
    case "object":
      return `{${[...value.properties.map(({ key, value }) => `${key}: ${show(value)}`), ...(value.open ? ["..."] : [])].join(", ")}}`;
    default:
      return value.kind === "string" ? `'${value.value}'` : String(value.value);
  }
}

export const candidatesOf = (code, files = {}) => readProgram(expand(code), files).candidates;

/** Tests what the program's calls send. With `field`, only that field is compared. */
export function sends(title, code, expected, { files = {}, field = undefined } = {}) {
  it(title, () => {
    const bodies = candidatesOf(code, files).filter(({ call }) => call);
    expect(bodies.map(({ value }) => show(field ? get(value, field) : value))).toEqual([expected].flat());
  });
}

/** Tests the findings of a program, as `rule underlined-text`. Only the hints that are named count. */
export function finds(title, code, expected, { files = {}, hints = [] } = {}) {
  it(title, () => {
    const findings = analyseText("main.ts", expand(code), { files })
      .findings()
      .filter(({ level, rule }) => level !== "hint" || hints.includes(rule.id));
    const found = findings.map(({ rule, source, start, end }) => `${rule.id} ${source.text.slice(start, end)}`);
    expect(found).toEqual([expected].flat());
  });
}
