import { contains } from "../../values/access";
import type { Span } from "../../values/value";
import { itemsIn, spreadFields } from "../operations/spreads";
import { type Scope, spanIn } from "../scope";
import type { Element, ListNode, ObjectNode } from "../syntax";
import { anyOf, type Dict, gapOf, type Item, keyText, type List, noFields, opaque, type Term } from "../terms/terms";
import { evaluate } from "./expressions";
import { noteRoot } from "./roots";

export function evaluateObject(scope: Scope, node: ObjectNode): Dict {
  const { run, program } = scope;
  let fields = noFields();
  const methods: Term[] = [];
  const isWritten = ({ source, start }: Span): boolean =>
    source === program.source && node.entries.some((each) => each.start === start);
  for (const entry of node.entries) {
    if (entry.kind === "spread") {
      const written = node.unique ? [...fields.entries].filter(([, each]) => isWritten(each)) : [];
      fields = spreadFields(run, fields, evaluate(scope, entry.value), spanIn(scope, entry));
      for (const [key, each] of written) fields.entries.set(key, each);
      continue;
    }
    const name = entry.key.kind === "constant" ? undefined : evaluate(scope, entry.key);
    const key = entry.key.kind === "constant" ? String(entry.key.value) : name && keyText(name);
    const term = evaluate(scope, entry.value);
    const { start, end, keyEnd, valueStart } = entry;
    if (entry.value.kind === "function") methods.push(term);
    if (key !== undefined) fields.entries.set(key, { source: program.source, start, end, keyEnd, valueStart, term });
    else fields.rest = anyOf(spanIn(scope, entry), fields.rest ? [fields.rest, term] : [term]);
  }
  const span = spanIn(scope, node);
  const dict = run.dict(span, fields.entries, fields.rest ?? (node.broken ? opaque(span) : undefined));
  for (const method of methods) if (method.kind === "function") method.self = dict;
  run.observer.object(dict);
  return noteRoot(scope, node, dict);
}

export function evaluateList(scope: Scope, node: ListNode): List {
  const span = spanIn(scope, node);
  const items = evaluateElements(scope, node.items);
  if (node.broken) items.push({ term: gapOf(span) });
  scope.run.observer.added(items);
  return noteRoot(scope, node, scope.run.list(span, items));
}

export function evaluateElements(scope: Scope, elements: Element[]): Item[] {
  const items: Item[] = [];
  for (const element of elements) {
    const slot = spanIn(scope, element);
    if (element.kind === "spread") {
      for (const item of itemsIn(scope.run, evaluate(scope, element.value), slot))
        items.push(item.term.kind === "unknown" && item.term.gap ? { term: item.term, slot } : item);
      continue;
    }
    const term = evaluate(scope, element);
    items.push(contains(term, slot) ? { term } : { term, slot });
  }
  return items;
}
