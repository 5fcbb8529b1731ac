import type { SyntaxNode } from "../../evaluator/children";
import type { Program } from "../../evaluator/syntax";
import { referencesOf } from "../../references/bindings";
import { ANY, type Path, PRESENCE } from "../../references/flow/path";
import { expressionIn, literalEndingAt, nodeAround } from "../../references/places";
import { contains, entryOf } from "../../values/access";
import { type Draft, type Edit, keptIn, remove } from "../../values/edit";
import type { ObjectValue, Property, Span, Value } from "../../values/value";

/** What one edit does to a program's syntax. */
export interface Site {
  /** The text that it changes or, for an addition, the literal that it adds to. */
  span: Span;
  /** The expression there, and the part of its value that changes. Undefined where the syntax has none. */
  node: SyntaxNode | undefined;
  path: Path;
  /** Whether the expression is deleted or written over, stays but for a key, or gets a new entry or item. */
  action: "drop" | "alter" | "add";
  /** The text that is carried here. */
  kept: Span[];
}

export function sitesOf(edit: Edit, program: Program): Site[] {
  const at = (span: Span, path: Path, action: Site["action"], draft?: Draft): Site => {
    const kept = keptIn(draft).flatMap((value) => textOf(value, program));
    const node = action === "add" ? literalEndingAt(program, span.end) : expressionIn(program, span);
    return { span, node, path, action, kept };
  };
  switch (edit.kind) {
    case "replace": {
      const site = at(edit.value, [], "drop", edit.draft);
      // A joined string is changed between its names, which stay.
      return [
        typeof edit.draft === "string" && site.node?.kind === "template" && edit.value.kind === "string"
          ? { ...site, action: "alter" }
          : site,
      ];
    }
    case "set":
    case "unset": {
      const property = entryOf(edit.object, edit.key);
      const draft = edit.kind === "set" ? edit.draft : undefined;
      if (!property) return draft === undefined ? [] : [at(edit.object, [edit.key, PRESENCE], "add", draft)];
      if (draft === undefined && contains(edit.object, property)) return sitesOf(remove(property), program);
      if (isSpread(property, edit.object, program)) return [at(edit.object, [edit.key], "add", draft)];
      return [at(valueSpanOf(property), draft === undefined ? [PRESENCE] : [], "drop", draft)];
    }
    case "rename": {
      const site = at(valueSpanOf(edit.property), [PRESENCE], "alter");
      const literal = literalOf(edit.property, program);
      const span = literal && { source: edit.property.source, start: literal.start, end: literal.end };
      return span ? [site, { ...at(span, [edit.key, PRESENCE], "add"), node: literal }] : [site];
    }
    case "remove": {
      const { entry } = edit;
      return [at(entry.kind === "property" ? valueSpanOf(entry) : (entry.slot ?? entry), [PRESENCE], "drop")];
    }
    case "insert":
      return [besideItem(at(edit.array, [ANY, PRESENCE], "add", edit.drafts), edit.before, program)];
    case "move": {
      const from = edit.item.slot ?? edit.item;
      const to = { ...at(edit.array, [ANY, PRESENCE], "add"), kept: [from] };
      return [at(from, [PRESENCE], "drop"), besideItem(to, edit.before, program)];
    }
  }
}

/** An item is added to the literal that holds its neighbour, which may be spread into the request's list. */
function besideItem(site: Site, before: Value | undefined, program: Program): Site {
  const item = before && expressionIn(program, before.slot ?? before);
  const list = item && nodeAround(program, { start: item.start - 1, end: item.end }, "list");
  return list ? { ...site, node: list } : site;
}

/** Text from another file is written anew as data, and so is a value that no text spells. */
function textOf(value: Value, program: Program): Span[] {
  const span = value.slot ?? value;
  return span.source.uri === program.source.uri && (value.slot || !value.derived) ? [span] : [];
}

function isSpread(property: Property, object: ObjectValue, program: Program): boolean {
  if (property.source.uri !== program.source.uri) return true;
  const literal = literalOf(property, program);
  return literal !== undefined && literal.end !== object.end;
}

/** Undefined for a property that an assignment makes. */
function literalOf(property: Property, program: Program): Extract<SyntaxNode, { kind: "object" }> | undefined {
  const entry = nodeAround(program, property, "entry");
  const [literal] = entry?.start === property.start ? referencesOf(program).parentsOf(entry) : [];
  return literal?.kind === "object" ? literal : undefined;
}

export function valueSpanOf({ source, valueStart, end }: Property): Span {
  return { source, start: valueStart, end };
}
