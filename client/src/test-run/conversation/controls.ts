import { objectsIn, textOf } from "../json";
import { MAX_RETRIES } from "../sending/retries";
import type { Action, Controls } from "../view";
import { nameOf } from "./block-items";
import type { Run } from "./run";
import { savedForm } from "./turns";

export const ACTION_LABELS: Record<Action, string> = {
  cancel: "Cancel",
  retry: "Retry",
  retryLonger: "Retry with max_tokens",
  resume: "Resume",
  key: "Set API Key",
  settings: "Open Settings",
  trust: "Manage Trust",
  showError: "Show in Source",
  restart: "Run Again",
  append: "Append to File",
  save: "Save Conversation",
};

/** What the user can do next. */
export function controlsOf(run: Run, appendable: boolean): Controls {
  const { step, busy, last, problems } = run;
  const actions: Action[] = busy ? ["cancel"] : [...waysOn(run), ...waysOut(run, appendable)];
  const calls = busy ? [] : run.calls;
  return {
    step,
    answers: run.exchanges.filter(({ stop }) => stop).length,
    activity: busy ? activityOf(run) : undefined,
    waitMs: last?.wait?.delayMs,
    calls: calls.map((call) => ({ id: textOf(call.id), name: nameOf(call), input: JSON.stringify(call.input) })),
    takesMessage: !busy && run.takesMessage,
    problems,
    actions: actions.map((action) => ({
      action,
      label: action === "retryLonger" ? `${ACTION_LABELS[action]} ${run.longerLimit}` : ACTION_LABELS[action],
    })),
  };
}

function activityOf({ last }: Run): string {
  if (last?.wait) return `${last.wait.failure.what} Retry ${last.wait.retry} of ${MAX_RETRIES} in`;
  return last?.reply.accepted && !last.reply.finished ? "Claude is answering…" : "Sending…";
}

function waysOn({ last, longerLimit, waitsForUser }: Run): Action[] {
  if (last?.located) return ["showError"];
  if (waitsForUser) return [];
  if (last?.failure?.remedy) return [last.failure.remedy, "retry"];
  if (longerLimit) return ["retryLonger"];
  return last?.stop?.next === "resume" ? ["resume"] : ["retry"];
}

function waysOut(run: Run, appendable: boolean): Action[] {
  const grown = objectsIn(savedForm(run).body.messages).length > objectsIn(run.first.body.messages).length;
  return appendable && grown ? ["restart", "append", "save"] : ["restart", "save"];
}
