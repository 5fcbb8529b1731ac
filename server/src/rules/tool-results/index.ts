import type { Rule } from "../rule";
import { contentAfterToolUse } from "./content-after-tool-use";
import { contentBeforeToolResult } from "./content-before-tool-result";
import { contentWhileToolPending } from "./content-while-tool-pending";
import { duplicateToolResult } from "./duplicate-tool-result";
import { duplicateToolUseId } from "./duplicate-tool-use-id";
import { emptyErrorResult } from "./empty-error-result";
import { invalidBrowserState } from "./invalid-browser-state";
import { invalidCallName } from "./invalid-call-name";
import { invalidResultContent } from "./invalid-result-content";
import { invalidResultStatus } from "./invalid-result-status";
import { invalidTabResult } from "./invalid-tab-result";
import { invalidToolUseId } from "./invalid-tool-use-id";
import { mismatchedToolsetName } from "./mismatched-toolset-name";
import { missingContainer } from "./missing-container";
import { missingServerToolResult } from "./missing-server-tool-result";
import { missingToolResult } from "./missing-tool-result";
import { missingWaitTool } from "./missing-wait-tool";
import { orphanServerToolResult } from "./orphan-server-tool-result";
import { orphanToolResult } from "./orphan-tool-result";
import { resultForServerTool } from "./result-for-server-tool";
import { splitToolResults } from "./split-tool-results";
import { undeclaredPendingTool } from "./undeclared-pending-tool";
import { vagueErrorResult } from "./vague-error-result";

export const toolResultRules: Rule[] = [
  contentBeforeToolResult,
  contentWhileToolPending,
  duplicateToolResult,
  duplicateToolUseId,
  emptyErrorResult,
  invalidBrowserState,
  invalidCallName,
  invalidResultContent,
  invalidResultStatus,
  invalidTabResult,
  invalidToolUseId,
  mismatchedToolsetName,
  missingContainer,
  missingServerToolResult,
  missingToolResult,
  missingWaitTool,
  orphanServerToolResult,
  orphanToolResult,
  resultForServerTool,
  splitToolResults,
  contentAfterToolUse,
  undeclaredPendingTool,
  vagueErrorResult,
];
