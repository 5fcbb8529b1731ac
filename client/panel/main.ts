import "./panel.css";
import type { Controls, Intent, Item, Update } from "../src/test-run/view";
import { type Form, formOf, renderActions } from "./controls";
import { element, list } from "./dom";
import { renderItem } from "./items";

const editor = acquireVsCodeApi();
const header = element("header", "");
const timeline = element("main", "");
const fields = element("div", "");
const footer = element("footer", "");
/** What each node was drawn from. A node whose data has not changed keeps its focus, selection and folds. */
const drawnFrom = new WeakMap<Element, string>();
let step = 0;
let form: Form | undefined;

timeline.ariaLabel = "Conversation";
document.body.append(header, timeline, fields, footer);
window.addEventListener("message", ({ data }: MessageEvent<Update>) => show(data));
editor.postMessage({ kind: "ready" });

function show({ title, subtitle, notes, keep, items, controls }: Update): void {
  const following = window.scrollY + window.innerHeight >= document.body.scrollHeight - 40;
  if (isStale(header, [title, subtitle, notes]))
    header.replaceChildren(element("h1", "", title), element("p", "subtitle", subtitle), list("notes", notes) || "");
  showItems(keep, items);
  showControls(controls);
  if (following) window.scrollTo(0, document.body.scrollHeight);
}

function showItems(keep: number, items: Item[]): void {
  items.forEach((item, offset) => {
    const old = timeline.children[keep + offset];
    if (old && !isStale(old, item)) return;
    const node = renderItem(item);
    drawnFrom.set(node, JSON.stringify(item));
    const [oldFold, fold] = [old, node].map((each) => each?.closest("details") ?? each?.querySelector("details"));
    if (fold && oldFold) fold.open = oldFold.open;
    if (old) old.replaceWith(node);
    else timeline.append(node);
  });
  while (timeline.children.length > keep + items.length) timeline.lastElementChild?.remove();
}

function showControls(controls: Controls): void {
  step = controls.step;
  if (!isStale(footer, controls)) return;
  const busy = controls.activity !== undefined;
  const hadFocus = document.hasFocus() && !timeline.contains(document.activeElement);
  // The fields outlast a try, so that what was typed is still there when a check or the API finds a problem.
  if (!busy && isStale(fields, [controls.calls, controls.takesMessage, controls.answers])) {
    form = formOf(controls, send);
    fields.replaceChildren(form?.element ?? "");
  }
  fields.hidden = busy;
  timeline.ariaBusy = String(busy);
  footer.replaceChildren(...renderActions(controls, busy ? undefined : form, send));
  const next = (!busy && fields.querySelector("textarea")) || footer.querySelector("button");
  if (hadFocus) next?.focus({ preventScroll: true });
}

/** Also notes that the node is about to be drawn from this data. */
function isStale(node: Element, data: unknown): boolean {
  const text = JSON.stringify(data);
  const stale = drawnFrom.get(node) !== text;
  drawnFrom.set(node, text);
  return stale;
}

function send(intent: Intent): void {
  editor.postMessage({ ...intent, step });
}
