import { type Diagnostic, DiagnosticSeverity } from "vscode-languageserver";
import { rulePageUri } from "../disk/rule-pages";
import type { Level } from "../request/settings";
import type { Problem } from "../rules/finding";
import type { Converter } from "./convert";

const SEVERITIES: Record<Level, DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  hint: DiagnosticSeverity.Hint,
};

/** VS Code shows no more than this for one file. */
export const MAX_DIAGNOSTICS = 1000;

export function diagnosticsOf(findings: Problem[], convert: Converter): Diagnostic[] {
  return findings
    .toSorted((first, second) => SEVERITIES[first.level] - SEVERITIES[second.level])
    .slice(0, MAX_DIAGNOSTICS)
    .map((finding) => diagnosticOf(finding, convert));
}

export function diagnosticOf(finding: Problem, convert: Converter): Diagnostic {
  const { rule, level, message, related } = finding;
  return {
    range: convert.location(finding).range,
    severity: SEVERITIES[level],
    source: "toolcheck",
    code: rule.id,
    codeDescription: { href: rulePageUri(rule.id) },
    message,
    relatedInformation: related
      .filter(({ source }) => source.uri !== "")
      .map((span) => ({ location: convert.location(span), message: span.message })),
  };
}
