import { type Format, messageWithCell } from "../report";
import { summaryLine } from "./text";

const COMMANDS = { error: "error", warning: "warning", hint: "notice" };

/** Workflow commands, which GitHub Actions shows as annotations. */
export function githubFormat(): Format {
  return {
    start: () => "",
    diagnostic(diagnostic) {
      const { severity, rule, file, line, column, endLine, endColumn } = diagnostic;
      const message = messageWithCell(diagnostic);
      // GitHub drops an annotation that has columns and spans lines.
      const columns = line === endLine ? `,col=${column},endColumn=${endColumn}` : "";
      const place = `file=${file.replace(/[%\r\n:,]/g, encodeURIComponent)},line=${line},endLine=${endLine}${columns}`;
      return `::${COMMANDS[severity]} ${place},title=toolcheck ${rule}::${message.replace(/[%\r\n]/g, encodeURIComponent)}\n`;
    },
    end: (summary) => `${summaryLine(summary)}\n`,
  };
}
