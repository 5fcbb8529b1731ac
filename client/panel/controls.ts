import type { Action, Controls, Intent, TypedResult } from "../src/test-run/view";
import { button, element, list } from "./dom";

type Send = (intent: Intent) => void;

/** Actions that leave the run where it is. */
const SECONDARY: Action[] = ["cancel", "restart", "append", "save"];

export interface Form {
  element: HTMLElement;
  label: string;
  submit(): void;
}

/** The fields for whatever the run waits for. */
export function formOf({ calls, takesMessage }: Controls, send: Send): Form | undefined {
  if (calls.length > 0) {
    const fields = calls.map(resultField);
    const submit = (): void => send({ kind: "results", results: fields.map((field) => field.read()) });
    return form("Continue", submit, ...fields.map((field) => field.element));
  }
  if (!takesMessage) return undefined;
  const text = textArea("Next message", "Write another message");
  return form("Send", () => text.value.trim() && send({ kind: "message", text: text.value }), text);
}

export function renderActions(controls: Controls, current: Form | undefined, send: Send): HTMLElement[] {
  const problems = list("problems", controls.problems);
  if (problems) problems.role = "alert";
  const submit = current && button("primary", current.label, current.submit);
  if (submit) submit.title = "Ctrl+Enter or ⌘Enter";
  const buttons = controls.actions.map(({ action, label }, index) =>
    button(index > 0 || SECONDARY.includes(action) ? "secondary" : "primary", label, () =>
      send({ kind: "action", action }),
    ),
  );
  const bar = element("div", "actions", submit, ...buttons, controls.activity && activity(controls));
  const notice = controls.notice && Object.assign(element("p", "activity", controls.notice), { role: "status" });
  return [problems, notice, bar].filter((part) => part instanceof HTMLElement);
}

function activity({ activity: text, waitMs }: Controls): HTMLElement {
  const status = element("span", "activity", text);
  status.role = "status";
  if (waitMs === undefined) return status;
  const end = Date.now() + waitMs;
  const countdown = status.appendChild(element("span", ""));
  countdown.role = "timer";
  const tick = (): void => {
    countdown.textContent = ` ${Math.max(Math.ceil((end - Date.now()) / 1000), 0)} s`;
    setTimeout(() => countdown.isConnected && tick(), 250);
  };
  tick();
  return status;
}

function form(label: string, submit: () => void, ...fields: HTMLElement[]): Form {
  const made = element("div", "form", ...fields);
  made.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.repeat) return;
    event.preventDefault();
    submit();
  });
  return { element: made, label, submit };
}

function resultField({ id, name, input }: Controls["calls"][number]): { element: HTMLElement; read(): TypedResult } {
  const text = textArea(`Result of ${name}`, "What the tool returns");
  const [isError, asBlocks] = [checkbox(), checkbox()];
  const field = element(
    "fieldset",
    "",
    element("legend", "", element("code", "name", name), element("code", "preview", input)),
    text,
    element("label", "", isError, "Error"),
    element("label", "", asBlocks, "Content blocks in JSON"),
  );
  return {
    element: field,
    read: () => ({ callId: id, text: text.value, isError: isError.checked, asBlocks: asBlocks.checked }),
  };
}

function textArea(label: string, placeholder: string): HTMLTextAreaElement {
  return Object.assign(element("textarea", ""), { ariaLabel: label, placeholder, rows: 2 });
}

function checkbox(): HTMLInputElement {
  return Object.assign(element("input", ""), { type: "checkbox" });
}
