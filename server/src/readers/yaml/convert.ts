import type { Alias, Pair, ParsedNode, YAMLMap, YAMLSeq } from "yaml";
import { firstIndexWhere } from "../../common/search";
import { isUncertain } from "../../values/access";
import { MAX_ALIASED_VALUES, MAX_DEPTH, tooDeep, tooMany } from "../../values/limits";
import type { Source } from "../../values/source";
import type { ArrayValue, ObjectValue, Property, Range, Span, Value } from "../../values/value";
import { HOLE } from "../holes";
import { yaml } from "./parser";
import { scalarValue } from "./scalars";

type Entry = Pair<ParsedNode, ParsedNode | null>;

interface Anchored {
  value: Value;
  /** How many values it holds, and how many levels, with its own aliases expanded. */
  size: number;
  height: number;
}

const KNOWN_TAG = /^tag:yaml\.org,2002:(?:str|int|float|bool|null|map|seq)$/;
/** A long string counts as several values, since rules read it at each use. */
const CHARACTERS_PER_VALUE = 200;

/** Turns the documents of one text into values. An alias shares its anchor's value, so a fault in it has one place. */
export class Converter {
  private readonly anchors = new Map<string, Anchored>();
  private size = 0;
  private aliased = 0;
  private deepest = 0;

  /** `damage` holds, in order, the offsets at which the text could not be read: entries may be missing there. */
  constructor(
    private readonly source: Source,
    private readonly masked: string,
    private readonly damage: number[],
  ) {}

  document(root: ParsedNode, extent: Range): Value {
    this.anchors.clear();
    return this.convert(root, extent, 0);
  }

  /** `extent` is all the text that may belong to the node: up to the next entry, as blocks have no closing bracket. */
  private convert(node: ParsedNode, extent: Range, depth: number): Value {
    if (yaml().isAlias(node)) return this.alias(node, depth);
    if (!node.anchor) return this.content(node, extent, depth);
    const { size, deepest } = this;
    this.anchors.delete(node.anchor);
    this.deepest = depth;
    const value = this.content(node, extent, depth);
    this.anchors.set(node.anchor, { value, size: this.size - size, height: this.deepest - depth });
    this.deepest = Math.max(this.deepest, deepest);
    return value;
  }

  private content(node: Exclude<ParsedNode, Alias.Parsed>, extent: Range, depth: number): Value {
    const at = this.spanOf(node);
    this.size++;
    if (node.tag && !KNOWN_TAG.test(node.tag)) return { kind: "unknown", ...at };
    if (!yaml().isScalar(node)) {
      this.reach(depth + 1);
      return yaml().isMap(node) ? this.object(node, extent, depth + 1) : this.array(node, extent, depth + 1);
    }
    this.size += Math.floor((at.end - at.start) / CHARACTERS_PER_VALUE);
    if (at.start === at.end) return this.empty(at, extent);
    const isBroken = !node.type?.startsWith("BLOCK") && this.isDamaged(at.start, node.range[1] + 1);
    return isBroken ? { kind: "unknown", ...at } : scalarValue(node, at, this.masked);
  }

  private empty(at: Span, { start, end }: Range): Value {
    return this.isDamaged(start, end)
      ? { kind: "unknown", ...at }
      : { kind: "null", ...at, value: null, derived: true };
  }

  private alias(node: Alias.Parsed, depth: number): Value {
    const slot = this.spanOf(node);
    const anchored = this.anchors.get(node.source);
    if (!anchored) return { kind: "unknown", ...slot };
    this.size += anchored.size;
    this.aliased += anchored.size;
    if (this.aliased > MAX_ALIASED_VALUES) throw tooMany(MAX_ALIASED_VALUES, "values that aliases repeat");
    this.reach(depth + anchored.height);
    return { ...anchored.value, slot };
  }

  private object(node: YAMLMap.Parsed, extent: Range, depth: number): ObjectValue {
    const at = this.spanOf(node);
    const object: ObjectValue = {
      kind: "object",
      ...at,
      properties: [],
      open: this.isDamaged(extent.start, extent.end),
    };
    const byKey = new Map<string, Property>();
    for (const [index, entry] of node.items.entries()) {
      const property = this.property(entry, node.items[index + 1]?.key.range[0] ?? extent.end, depth);
      if (!property) object.open = true;
      else if (property.key !== "<<") byKey.set(property.key, property);
      else
        for (const merged of property.value.kind === "array" ? property.value.items : [property.value]) {
          if (isUncertain(merged) || (merged.kind === "object" && merged.open)) object.open = true;
          if (merged.kind !== "object") continue;
          for (const each of merged.properties) if (!byKey.has(each.key)) byKey.set(each.key, each);
        }
    }
    object.properties = [...byKey.values()];
    return object;
  }

  /** Undefined when the key is not plain text. */
  private property({ key, value: node }: Entry, end: number, depth: number): Property | undefined {
    const at = this.spanOf(key);
    const extent = { start: at.end, end };
    const written = node ? this.convert(node, extent, depth) : this.empty(at, extent);
    if (!yaml().isScalar(key) || key.source.includes(HOLE) || this.isDamaged(at.start, at.end + 1)) return undefined;
    // A value that is left out has no text of its own to underline.
    const value = written.start === written.end ? { ...written, ...at } : written;
    const { start: valueStart, end: valueEnd } = written.slot ?? value;
    return { kind: "property", ...at, end: valueEnd, key: key.source, keyEnd: at.end, valueStart, value };
  }

  private array(node: YAMLSeq.Parsed, extent: Range, depth: number): ArrayValue {
    const at = this.spanOf(node);
    const items: Value[] = [];
    const addGap = (start: number, end: number): void => {
      if (this.isDamaged(start, end))
        items.push({ kind: "unknown", gap: true, source: this.source, start, end: start });
    };
    addGap(extent.start, node.items[0]?.range[0] ?? extent.end);
    for (const [index, item] of node.items.entries()) {
      const own = { start: item.range[0], end: node.items[index + 1]?.range[0] ?? extent.end };
      items.push(this.convert(item, own, depth));
      addGap(own.start, own.end);
    }
    return { kind: "array", ...at, items };
  }

  private reach(depth: number): void {
    if (depth > MAX_DEPTH) throw tooDeep();
    this.deepest = Math.max(this.deepest, depth);
  }

  private isDamaged(start: number, end: number): boolean {
    return (this.damage[firstIndexWhere(this.damage, (offset) => offset >= start)] ?? end) < end;
  }

  /** The parser counts the line breaks after a block as part of it. */
  private spanOf({ range: [start, valueEnd] }: ParsedNode): Span {
    const { length } = this.masked;
    let end = Math.min(valueEnd, length);
    while (end > start && " \t\r\n".includes(this.masked.charAt(end - 1))) end--;
    return { source: this.source, start: Math.min(start, end), end };
  }
}
