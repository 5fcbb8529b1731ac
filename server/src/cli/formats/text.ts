import { createColors } from "picocolors";
import { counted, printable } from "../../common/text";
import type { Diagnostic, Format, Location, Summary } from "../report";

type Colors = ReturnType<typeof createColors>;

const WAYS = { safe: "Fix:", unsafe: "Unsafe fix:", manual: "Left for a person:" };

export function textFormat(useColor: boolean): Format {
  const colors = createColors(useColor);
  const fixable = { safe: 0, unsafe: 0, manual: 0 };
  return {
    wantsExcerpts: true,
    start: () => "",
    note: (line) => `${line}\n`,
    diagnostic(diagnostic) {
      if (diagnostic.fix) fixable[diagnostic.fix.safety]++;
      return describe(diagnostic, colors);
    },
    end: (summary) => [summaryLine(summary), ...fixAdvice(fixable), ""].join("\n"),
  };
}

export function summaryLine(summary: Summary): string {
  const { files, requests, fragments, tools, errors, warnings, hints, fixed, unchecked = [] } = summary;
  const inPart = (count: number): string => (count > 0 ? ` (${count} only in part)` : "");
  const seen = [
    ...(requests > 0 || tools === 0 ? [counted(requests, "request") + inPart(summary.partialRequests)] : []),
    ...(tools > 0 ? [counted(tools, "tool") + inPart(summary.partialTools)] : []),
    ...(fragments > 0 ? [counted(fragments, "fragment") + inPart(summary.partialFragments)] : []),
  ];
  const found = [
    counted(errors, "error"),
    counted(warnings, "warning"),
    ...(hints > 0 ? [counted(hints, "hint")] : []),
  ];
  if (requests + fragments + tools === 0)
    return [
      `Nothing was checked: no Claude request, tool or message was recognised in ${counted(files, "file")}.`,
      ...(errors + warnings + hints > 0 ? [`Found ${found.join(", ")}.`] : []),
      ...(unchecked.length > 0 ? ["Seen, but not checked:"] : []),
      ...unchecked.map(({ what, file }) => `- ${what}, as in ${printable(file)}`),
    ].join("\n");
  const applied = fixed > 0 ? ` Applied ${counted(fixed, "fix", "fixes")}.` : "";
  return `Checked ${[seen.slice(0, -1).join(", "), seen.at(-1)].filter(Boolean).join(" and ")} in ${counted(files, "file")}: ${found.join(", ")}.${applied}`;
}

function describe(diagnostic: Diagnostic, colors: Colors): string {
  const { severity, rule, message, excerpt, related = [], fix } = diagnostic;
  const paint = { error: colors.red, warning: colors.yellow, hint: colors.cyan }[severity];
  const lines = [`${colors.bold(where(diagnostic))} ${paint(severity)} ${colors.dim(rule)}`, `  ${printable(message)}`];
  if (excerpt?.marked) {
    const { before, marked, after } = excerpt;
    const { default: width } = require("string-width") as typeof import("string-width");
    const gutter = `  ${diagnostic.cellLine ?? diagnostic.line} | `;
    lines.push(colors.dim(gutter) + before + marked + after);
    lines.push(colors.dim("| ".padStart(gutter.length)) + " ".repeat(width(before)) + paint("^".repeat(width(marked))));
  }
  for (const each of related) lines.push(colors.dim(`  ${where(each)} ${printable(each.message)}`));
  if (fix) lines.push(`  ${colors.dim(WAYS[fix.safety])} ${printable(fix.title)}`);
  return `${lines.join("\n")}\n\n`;
}

export function where({ file, line, column, cell }: Location): string {
  return `${printable(file)}:${line}:${column}${cell ? ` (cell ${cell})` : ""}`;
}

function fixAdvice({ safe, unsafe, manual }: Record<keyof typeof WAYS, number>): string[] {
  const ways = [
    ...(safe > 0 ? [`${safe} with --fix`] : []),
    ...(unsafe > 0 ? [`${unsafe} with --fix --unsafe-fixes`] : []),
    ...(manual > 0 ? [`${manual} by hand, as listed above`] : []),
  ];
  return ways.length > 0 ? [`Fixable: ${ways.join(", ")}.`] : [];
}
