import type { CallItem, Item } from "../src/test-run/view";
import { button, element, list } from "./dom";

const MAX_OPEN_LENGTH = 600;
const PREVIEW_LENGTH = 160;

export function renderItem(item: Item): HTMLElement {
  switch (item.kind) {
    case "turn":
      return element("h2", item.role === "assistant" ? "turn claude" : "turn", item.label);
    case "text": {
      const sources = item.sources.map((source, index) => `[${index + 1}] ${source}`);
      return element("div", "item", element("p", "text", item.text), list("sources", sources));
    }
    case "aside":
      return item.text ? fold("item aside", item.label, item.text) : element("p", "item aside", item.label);
    case "call":
      return renderCall(item);
    case "result": {
      const head = element(
        "div",
        "head",
        element("span", "kind", item.isError ? "Error from" : "Result of"),
        element("code", "name", item.name ?? item.callId),
        item.name !== undefined && link("Go to call", "call", item.callId),
      );
      return card(item.isError ? "result failed" : "result", item.callId, head, code(item.text || "(empty)"));
    }
    case "stop":
      return element(
        "div",
        item.warning ? "item stop warning" : "item stop",
        element("p", "", element("code", "reason", item.reason), item.explanation),
        list("facts", item.facts),
      );
    case "failure": {
      const sentence = element("p", "", element("strong", "", item.what), ` ${item.nextStep}`);
      const detail = item.detail && element("pre", "", item.detail);
      const failure = element("div", "item failure", sentence, detail, list("facts", item.facts));
      failure.role = "alert";
      return failure;
    }
  }
}

function renderCall({ id, name, badge, input, problems, note, answered }: CallItem): HTMLElement {
  const fits = problems?.length === 0;
  const head = element(
    "div",
    "head",
    element("span", "kind", "Call"),
    element("code", "name", name),
    badge && element("span", "badge", badge),
    problems && element("span", fits ? "fits" : "breaks", fits ? "✓ fits the schema" : "✗ breaks the schema"),
    answered && link("Go to result", "result", id),
  );
  return card("call", id, head, code(input), list("problems", problems ?? []), note && element("p", "note", note));
}

function card(className: string, callId: string, ...children: Parameters<typeof element>[2][]): HTMLElement {
  const made = element("section", `item card ${className}`, ...children);
  made.dataset.callId = callId;
  made.title = callId;
  made.tabIndex = -1;
  return made;
}

function link(label: string, to: "call" | "result", callId: string): HTMLElement {
  return button("link", label, () =>
    document.querySelector<HTMLElement>(`.${to}[data-call-id="${CSS.escape(callId)}"]`)?.focus(),
  );
}

function code(text: string): HTMLElement {
  return text.length > MAX_OPEN_LENGTH ? fold("long", "", text) : element("pre", "", text);
}

function fold(className: string, label: string, text: string): HTMLElement {
  const preview = element("span", "preview", text.slice(0, PREVIEW_LENGTH));
  const summary = element("summary", "", label && element("span", "label", label), preview);
  return element("details", className, summary, element("pre", "", text));
}
