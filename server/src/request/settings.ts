import type { JsonObject } from "../values/value";

export type Level = "error" | "warning" | "hint";

/** What the project's configuration and the command line say about one file. */
export interface Settings {
  rules?: Record<string, Level | "off">;
  /** Stands in where the text does not decide the model. */
  model?: string;
  /** Replaces every request's model, to see what a switch would break. */
  switchTo?: string;
  apiVersion?: string;
  /** Nobody will see hints, so the rules that give nothing else need not run. */
  skipsHints?: boolean;
  /** Additions to the model table, and changes to its rows, by id. */
  models?: Record<string, JsonObject>;
}
