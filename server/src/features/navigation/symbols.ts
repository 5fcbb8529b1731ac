import { groupBy } from "../../common/grouping";
import { idValueOf, isCall } from "../../request/pairing";
import type { Request } from "../../request/request";
import { toolReferences } from "../../request/tool-references";
import { placeKey } from "../../values/places";
import type { Span, StringValue } from "../../values/value";
import type { Analysis } from "../analysis";
import { requestsOf, spellingsOf, touches } from "../cursor/place";

/** A tool's name or a call's id, with every place that spells it. */
export interface Named {
  kind: "tool" | "id";
  mentions: Mention[];
}

export interface Mention {
  value: StringValue;
  /** It is the tool's definition, or the call. */
  declares: boolean;
  request: Request;
}

/**
 * The tool or id at the offset, and the mention that stands there. Requests that share one of its places, such as a
 * tool list or a constant, are searched as well.
 */
export function namedAt(analysis: Analysis, offset: number, others: Analysis[]): (Named & { at: Mention }) | undefined {
  const isHere = (span: Span): boolean => span.source.uri === analysis.source.uri && touches(span, offset);
  const all = [analysis, ...others].flatMap(requestsOf).flatMap(namesIn);
  for (const named of all) {
    const at = named.mentions.find(({ value }) => spellingsOf(value).some(isHere));
    if (at) return { kind: named.kind, mentions: connected(named, all, at.value.value), at };
  }
  return undefined;
}

export function namesIn(request: Request): Named[] {
  const tools = new Map<unknown, Named>();
  for (const { kind, name } of toolReferences(request))
    namedIn(tools, name.value, "tool").mentions.push({ value: name, declares: kind === "definition", request });
  const ids = new Map<unknown, Named>();
  for (const block of request.conversation.turns.flatMap((turn) => turn.blocks)) {
    const value = block.id === undefined ? undefined : idValueOf(block);
    // By call and not by id, so that renaming can part two calls that share one.
    if (value?.kind === "string")
      namedIn(ids, block.call ?? block, "id").mentions.push({ value, declares: isCall(block), request });
  }
  return [...tools.values(), ...ids.values()];
}

function namedIn(table: Map<unknown, Named>, key: unknown, kind: Named["kind"]): Named {
  const named = table.get(key) ?? { kind, mentions: [] };
  table.set(key, named);
  return named;
}

function connected(first: Named, all: Named[], name: string): Mention[] {
  const namesakes = all.filter(({ mentions }) => mentions[0]?.value.value === name);
  const byPlace = groupBy(namesakes, ({ mentions }) => mentions.map(({ value }) => placeKey(value)));
  const reached = new Set([first]);
  // The set grows while it is read.
  for (const { mentions } of reached)
    for (const { value } of mentions) {
      for (const named of byPlace.get(placeKey(value)) ?? []) reached.add(named);
      byPlace.delete(placeKey(value));
    }
  return [...reached].flatMap(({ mentions }) => mentions);
}
