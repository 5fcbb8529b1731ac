import { version } from "../../../../package.json";
import { ALL_RULE_PAGES, rulePage } from "../../rules/pages";
import { type Format, type Location, messageWithCell } from "../report";
import { listItems } from "./json";

const LEVELS = { error: "error", warning: "warning", hint: "note" };

export function sarifFormat(): Format {
  const item = listItems();
  const used = new Set<string>();
  return {
    start: () => '{"$schema":"https://json.schemastore.org/sarif-2.1.0.json","version":"2.1.0","runs":[{"results":[',
    diagnostic(diagnostic) {
      used.add(diagnostic.rule);
      return item({
        ruleId: diagnostic.rule,
        level: LEVELS[diagnostic.severity],
        message: messageOf(messageWithCell(diagnostic)),
        locations: [locationOf(diagnostic)],
        relatedLocations: diagnostic.related?.map((each, id) => ({
          id,
          ...locationOf(each),
          message: messageOf(messageWithCell(each)),
        })),
      });
    },
    end() {
      const rules = ALL_RULE_PAGES.filter(({ id }) => used.has(id)).map((rule) => ({
        id: rule.id,
        shortDescription: { text: rule.summary },
        fullDescription: { text: `${rule.summary} ${rule.why}`.replace(/\s+/g, " ") },
        help: { text: rule.why, markdown: rulePage(rule) },
        helpUri: rule.source,
        defaultConfiguration: { level: LEVELS[rule.level] },
      }));
      const tool = JSON.stringify({ driver: { name: "toolcheck", version, rules } });
      return `\n],"columnKind":"utf16CodeUnits","tool":${tool}}]}\n`;
    },
  };
}

/** SARIF reads `[text](target)` as a link, and users' text must stay text. */
function messageOf(text: string): object {
  return { text: text.includes("](") ? text.replace(/[[\]\\]/g, "\\$&") : text };
}

function locationOf({ file, line, column, endLine, endColumn }: Location): object {
  const uri = file.split("/").map(encodeURIComponent).join("/");
  return {
    physicalLocation: {
      artifactLocation: { uri },
      region: { startLine: line, startColumn: column, endLine, endColumn },
    },
  };
}
