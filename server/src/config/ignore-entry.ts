import { jsonReader } from "../readers/json/reader";
import type { TextFile } from "../readers/reader";
import { get } from "../values/access";
import { insert, set, type TextEdit } from "../values/edit";
import { NO_FILES } from "../values/reading";

/**
 * The edits that make a toolcheck.json switch a rule off for one file, whose path is relative to it.
 * The text is empty for a configuration that does not exist yet. Undefined when the text is too broken to edit.
 */
export function ignoreEntry(config: TextFile, path: string, ruleId: string): TextEdit[] | undefined {
  const glob = path.replace(/[*?[\]{}()!+@|]/g, "\\$&");
  const entry = { files: [glob], rules: { [ruleId]: "off" } };
  if (config.text.trim() === "")
    return [{ start: 0, end: config.text.length, text: `${JSON.stringify({ overrides: [entry] }, undefined, 2)}\n` }];
  const { source, candidates } = jsonReader.read(config, NO_FILES);
  const root = candidates[0]?.value;
  if (root?.kind !== "object") return undefined;
  const overrides = get(root, "overrides");
  if (overrides.kind === "array") return source.spellEdits([insert(overrides, [entry])]);
  return overrides.kind === "absent" ? source.spellEdits([set(root, "overrides", [entry])]) : undefined;
}
