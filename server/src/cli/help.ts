export function asksForHelp(words: string[]): boolean {
  return words[0] === "help" || words.some((word) => word === "--help" || word === "-h");
}
