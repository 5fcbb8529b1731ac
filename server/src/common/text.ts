/** "1 file", "2 files". */
export function counted(number: number, one: string, many = `${one}s`): string {
  return `${number} ${number === 1 ? one : many}`;
}

/** At most `longest` units of a text, with an ellipsis where it was cut. No character is cut in two. */
export function shortened(text: string, longest: number): string {
  return text.length > longest ? `${text.slice(0, longest).replace(/[\ud800-\udbff]$/, "")}…` : text;
}

export function fileNameOf(uri: string): string {
  return decodeURIComponent(uri.slice(uri.lastIndexOf("/") + 1));
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** `EACCES: permission denied, open 'x'` becomes `permission denied`. */
export function causeOf({ message }: Error): string {
  return /^E[A-Z]+: ([^,]+)/.exec(message)?.[1] ?? message;
}

/** Users' text must not steer the terminal, and a cut must not leave half a character. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}]/gu, " ");
}

/** A text with a faulty escape stays as it is. */
export function decodePercents(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** A text as a regular expression that matches just that. */
export function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** From the slash behind the project's root on. A file outside a project has only its name. */
export function pathInProject(uri: string, { root }: { root?: string }): string {
  return uri.slice(root !== undefined && uri.startsWith(root) ? root.length : uri.lastIndexOf("/"));
}

/** Matches a text where it is no part of a longer name. */
export function wordPattern(text: string, flags = ""): RegExp {
  const word = escaped(text);
  // A pattern that starts with the word itself is searched for several times faster.
  return new RegExp(`${word}(?<=(?:^|[^\\w-]|\\\\[nt])${word})(?![\\w-])`, flags);
}

/** Counted from 1. */
export function lineNumberAt(text: string, offset: number): number {
  return text.slice(0, offset).split("\n").length;
}
