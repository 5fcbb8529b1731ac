import { fieldOf, textOf } from "../json";
import type { Reply } from "../sending/reply";

/** What a tool loop does after an answer. */
export interface Stop {
  /**
   * - `answer`: the calls get results.
   * - `resume`: the conversation is sent again as it stands.
   * - `end`: it is the user's turn.
   * - `discard`: nothing runs, and the answer stays out of the conversation.
   */
  next: "answer" | "resume" | "end" | "discard";
  explanation?: string;
}

const STOPS = new Map<string, Stop>([
  ["end_turn", { next: "end" }],
  ["stop_sequence", { next: "end" }],
  ["tool_use", { next: "answer" }],
  ["pause_turn", { next: "resume", explanation: "The API paused a long turn of server tools." }],
  ["compaction", { next: "resume", explanation: "The API summarised the earlier turns." }],
  ["max_tokens", { next: "discard", explanation: "The answer was cut off. Thinking counts towards this limit." }],
  ["model_context_window_exceeded", { next: "discard", explanation: "The answer was cut off: the context is full." }],
  ["refusal", { next: "discard", explanation: "Claude declined to answer." }],
  [
    "schema_enforcement_failed",
    {
      next: "discard",
      explanation: "The answer could not be made to fit its schema. A retry runs server tools again.",
    },
  ],
  ["server_timeout", { next: "discard", explanation: "The API's time limit ended the answer." }],
]);

const OTHER: Stop = { next: "discard", explanation: "The answer ended for a reason that Toolcheck does not know." };

export function stopOf({ message }: Reply): Stop {
  const stop = STOPS.get(textOf(message.stop_reason)) ?? OTHER;
  const category = textOf(fieldOf(message.stop_details, "category"));
  const details = [category && `Category: ${category}.`, textOf(fieldOf(message.stop_details, "explanation"))];
  return { next: stop.next, explanation: [stop.explanation, ...details].filter(Boolean).join(" ") };
}
