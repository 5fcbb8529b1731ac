import { shell } from "./script";

/** The ways in which a stretch of a script can be quoted. `verbatim` is a here-document with a quoted delimiter. */
export type Quoting = "bare" | "single" | "double" | "ansi" | "heredoc" | "verbatim";

/** The escape sequences of each. A backslash ahead of a line break joins the lines. */
export const ESCAPES: Partial<Record<Quoting, RegExp>> = {
  bare: /\\(?:\r\n|.)/gs,
  double: /\\(?:\r?\n|["\\$`])/g,
  heredoc: /\\(?:\r?\n|[\\$`])/g,
  ansi: /\\(?:x[\da-fA-F]{1,2}|u[\da-fA-F]{1,4}|U[\da-fA-F]{1,8}|[0-7]{1,3}|.)/gs,
};

export function unescaped(sequence: string, quoting: Quoting): string {
  if (quoting !== "ansi") return sequence.endsWith("\n") ? "" : sequence.slice(1);
  const command = shell().parse(`$'${sequence}'`).commands[0]?.command;
  return (command?.type === "Command" ? command.name?.value : undefined) ?? sequence;
}

/** Spells text so that the shell passes it on unchanged. */
export function quoted(text: string, quoting: Quoting): string {
  switch (quoting) {
    case "bare":
      return /^[\w.,:/@=+-]+$/.test(text) ? text : `'${quoted(text, "single")}'`;
    case "single":
      return text.replaceAll("'", "'\\''");
    case "double":
      return text.replace(/["\\$`]/g, "\\$&");
    case "ansi":
      return text.replace(/['\\]/g, "\\$&");
    case "heredoc":
      return text.replace(/[\\$`]/g, "\\$&");
    case "verbatim":
      return text;
  }
}
