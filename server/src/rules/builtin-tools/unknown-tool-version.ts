import { findToolType, type ToolType, toolTypes } from "../../catalog/tool-types";
import { get } from "../../values/access";
import { DOCS, requests, WEB_SEARCH } from "../models/examples";
import type { Rule } from "../rule";
import { quote } from "../wording";
import { changeVersion, usableVersions } from "./versions";

const VERSION_SUFFIX = /_(\d{4}_?\d\d_?\d\d)$/;

export const unknownToolVersion: Rule = {
  id: "unknown-tool-version",
  level: "error",
  summary: "A built-in tool's type has no date, or a date that is not one of its versions.",
  why: `A built-in tool's \`type\` ends in the date of a released version. A date after the newest known one is a warning,
as that version may be new.`,
  apiErrors: ["Input tag 'web_search' found using 'type' does not match any of the expected tags"],
  source: `${DOCS}/agents-and-tools/tool-use/tool-reference`,
  example: requests({ tools: [{ ...WEB_SEARCH, type: "web_search" }] }, { tools: [WEB_SEARCH] }),
  tool(tool, request, report) {
    if (tool.type === undefined || tool.type === "custom" || findToolType(tool.type)) return;
    const type = tool.type.toLowerCase().replaceAll("-", "_");
    const stem = stemOf(type);
    const versions = toolTypes().filter((each) => stemOf(each.type) === stem || each.name === stem);
    const [newest] = versions;
    if (!newest) return;
    const date = dateOf(type);
    const mayBeNew = date > dateOf(newest.type);
    const usable = usableVersions(newest.family, request.target);
    const fitting = usable.filter((each) => versions.includes(each));
    const meant = fitting.find((each) => dateOf(each.type) === date) ?? plainest(fitting) ?? usable[0] ?? newest;
    report({
      at: get(tool.value, "type"),
      level: mayBeNew ? "warning" : "error",
      message: `${quote(tool.type)} is not a ${mayBeNew ? "known " : ""}version of this tool. Use ${quote(meant.type)}.`,
      fixes: () => [{ ...changeVersion(tool, meant, request), safety: mayBeNew ? "manual" : "unsafe" }],
    });
  },
};

function stemOf(type: string): string {
  return type.replace(VERSION_SUFFIX, "");
}

function dateOf(type: string): string {
  return VERSION_SUFFIX.exec(type)?.[1]?.replaceAll("_", "") ?? "";
}

/** A version that brings no code execution of its own cannot clash with the other tools. */
function plainest(versions: ToolType[]): ToolType | undefined {
  return versions.find(({ runsCode }) => !runsCode) ?? versions[0];
}
