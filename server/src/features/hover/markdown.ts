import { shortened } from "../../common/text";

export const LONGEST_TEXT = 600;

/** A user's text as one paragraph in which nothing is markup, a link or an image. */
export function escapeMarkdown(text: string): string {
  return shortened(text, LONGEST_TEXT)
    .replace(/\s+/g, " ")
    .trim()
    .replace(/[!-/:-@[-`{-~]/g, "\\$&");
}

/** A user's text in a block that it cannot break out of. */
export function codeBlock(text: string, language: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

export function paragraphs(...texts: (string | false | undefined)[]): string {
  return texts.filter(Boolean).join("\n\n");
}
