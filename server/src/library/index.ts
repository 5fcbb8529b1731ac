export { check } from "./check";
export { checkedFetch, ToolcheckError } from "./checked-fetch";
export type { CheckedFetchOptions, CheckOptions, Finding, Severity } from "./types";
