import type { Span } from "../values/value";

/** The part of a finding's first line that is shown. */
export interface Excerpt {
  before: string;
  marked: string;
  after: string;
}

const CONTEXT = 40;
const LONGEST_MARK = 60;
const HIDDEN = "•";
/** How far to look for the start of a credential that reaches into the excerpt. */
const LOOK_BEHIND = 4000;

const CREDENTIALS = [
  /\b(?:sk|pk|rk|gh[pousr]|github_pat|xox[a-z]|glpat)[-_][\w-]{12,}|\b(?:AKIA|ASIA|AIza|eyJ)[\w.-]{12,}/g,
  /(?<=\b(?:Bearer|Basic) )[\w.~+/=-]{8,}/g,
  /(?<=(?:key|token|secret|password|passwd|authorization|credential)\\?["']?\s{0,3}[:=]\s{0,3}\\?["'`])[^"'`\\]+/gi,
  /(?<=(?:api[-_]?key|token|secret|password|[?&]key)(?:: |=))[\w.~+/%-]{8,}/gi,
  /(?<=:\/\/[^\s:@/]{1,100}:)[^\s@/]+(?=@)/g,
];

export function excerptOf({ source: { text }, start, end }: Span): Excerpt {
  const from = Math.max(0, start - LOOK_BEHIND);
  const window = withoutCredentials(text.slice(from, start + LONGEST_MARK + LOOK_BEHIND));
  const before = window
    .slice(0, start - from)
    .replace(/^[\s\S]*\n/, "")
    .trimStart();
  const rest = window.slice(start - from).replace(/\r?\n[\s\S]*/, "");
  const marked = rest.slice(0, Math.min(end - start, LONGEST_MARK));
  const after = rest.slice(marked.length).trimEnd();
  return {
    before: printable(before.length > CONTEXT ? `…${before.slice(-CONTEXT)}` : before),
    marked: printable(marked),
    after: printable(after.length > CONTEXT ? `${after.slice(0, CONTEXT)}…` : after),
  };
}

/** Keeps the length, so that offsets still hold. */
export function withoutCredentials(text: string): string {
  return CREDENTIALS.reduce(
    (masked, pattern) => masked.replace(pattern, (secret) => HIDDEN.repeat(secret.length)),
    text,
  );
}

/** Users' text must not steer the terminal, and a cut must not leave half a character. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu, " ");
}
