// What the extension and the panel say to each other. The panel shows these texts as they are, and decides nothing.

export interface RunView {
  title: string;
  subtitle: string;
  notes: string[];
  items: Item[];
  controls: Controls;
}

/** The items before `keep` are the same as in the last update, and are not sent again. */
export interface Update extends RunView {
  keep: number;
}

export type Item =
  | { kind: "turn"; role: string; label: string }
  | { kind: "text"; text: string; sources: string[] }
  | { kind: "aside"; label: string; text: string }
  | CallItem
  | { kind: "result"; callId: string; name: string | undefined; isError: boolean; text: string }
  | { kind: "stop"; reason: string; warning: boolean; explanation: string; facts: string[] }
  | { kind: "failure"; what: string; nextStep: string; detail: string; facts: string[] };

export interface CallItem {
  kind: "call";
  id: string;
  name: string;
  /** Who runs it or calls it, when that is not the usual. */
  badge: string;
  input: string;
  /** Empty when the input fits the tool's schema, undefined when it was not checked. */
  problems: string[] | undefined;
  note: string;
  answered: boolean;
}

export interface Controls {
  /** Changes whenever the run moves on, so that a second click on the same button does nothing. */
  step: number;
  /** How many answers have ended. What the user has typed stays in its fields until the next one. */
  answers: number;
  /** What the run is doing, while it is busy. */
  activity?: string;
  /** The length of the wait that has just begun. */
  waitMs?: number;
  calls: { id: string; name: string; input: string }[];
  takesMessage: boolean;
  /** Why the last thing that the user typed was not sent. */
  problems: string[];
  /** What became of the last action. A notification would cover the panel's buttons. */
  notice?: string;
  actions: { action: Action; label: string }[];
}

export type Action =
  | "cancel"
  | "retry"
  | "retryLonger"
  | "resume"
  | "key"
  | "settings"
  | "trust"
  | "showError"
  | "restart"
  | "append"
  | "save";

export interface TypedResult {
  callId: string;
  text: string;
  isError: boolean;
  /** The text is the JSON of content blocks, such as an image. */
  asBlocks: boolean;
}

export type Intent =
  { kind: "action"; action: Action } | { kind: "results"; results: TypedResult[] } | { kind: "message"; text: string };

export type PanelMessage = { kind: "ready" } | (Intent & { step: number });
