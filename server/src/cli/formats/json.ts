import type { Format } from "../report";

export function jsonFormat(): Format {
  const item = listItems();
  return {
    start: () => '{"diagnostics":[',
    diagnostic: item,
    end: (summary) => `\n],"summary":${JSON.stringify(summary)}}\n`,
  };
}

/** Spells the items of a JSON array one at a time, each on its own line. */
export function listItems(): (item: object) => string {
  let count = 0;
  return (item) => `${count++ > 0 ? "," : ""}\n${JSON.stringify(item)}`;
}
