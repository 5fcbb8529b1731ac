import type { Json, JsonObject } from "../../values/value";

/** Names a request or a tool by its rank in a document, which most edits leave as it is. */
export interface Origin {
  uri: string;
  kind: "request" | "tool";
  index: number;
  /** How many of its kind the document held. Once that changes, the rank may mean another one. */
  among: number;
}

export type Purpose = "send" | "count";

/** A request as it travels. */
export interface WireRequest {
  body: JsonObject;
  version: string;
  betas: string[];
}

export interface Sendable {
  request: WireRequest;
  /** Each way in which the request differs from what the source sends, or rests on a guess. */
  notes: string[];
  /** What the user chose to leave out, and what the endpoint does not take. */
  leftOut: string[];
  /** Where the source itself sends it, if not to the Claude API: a platform's name or an origin. */
  elsewhere?: string;
  /** It is data in a file, to which turns can be added. */
  appendable: boolean;
}

/** Something that the source leaves open. */
export interface Question {
  /** Stays the same while the source is edited elsewhere. */
  id: string;
  prompt: string;
  choices: Choice[];
  /** What may be typed, apart from the choices. */
  typed?: "string" | "number" | "json";
  example?: string;
  secret?: boolean;
}

export interface Choice {
  label: string;
  description?: string;
  answer: Answer;
}

export type Answer = { value: Json } | { option: number } | { leaveOut: true };

/** By question id. */
export type Answers = Record<string, Answer>;

export interface Measure {
  /** In US dollars. Null when the model's price is not known. */
  cost: number | null;
  maxOutput: number | null;
}
