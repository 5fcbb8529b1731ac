import { perRequest } from "../../../request/per-request";
import type { Request } from "../../../request/request";
import { get, isUnset, itemsOf, propertyOf, stringAt, typeOf } from "../../../values/access";
import { type Edit, keep, set, unset } from "../../../values/edit";
import type { ObjectValue, Property, Value } from "../../../values/value";
import { isThinking } from "../../common/blocks";

/** A `cache_control` that is surely set. */
export interface Marker {
  holder: ObjectValue;
  property: Property;
}

export function markerOn(holder: Value): Marker | undefined {
  const property = propertyOf(holder, "cache_control");
  return holder.kind === "object" && property && typeOf(property.value) === "object" ? { holder, property } : undefined;
}

/** The markers in the order that the API reads them: tools, system, messages. Those that it refuses are left out. */
export const markersOf: (request: Request) => Marker[] = perRequest(({ toolList, body, conversation }) => {
  const markers: Marker[] = [];
  const add = (holder: Value): void => {
    const marker = markerOn(holder);
    if (marker) markers.push(marker);
  };
  for (const tool of toolList.tools) add(tool.value);
  if (body) itemsOf(get(body, "system")).forEach(add);
  for (const message of conversation.messages)
    for (const block of message.blocks) if (!isThinking(block)) add(block.value);
  return markers;
});

/** Undefined when the text cannot tell, or the value is not one that the API takes. */
export function ttlOf({ property }: Marker): "5m" | "1h" | undefined {
  const ttl = isUnset(get(property.value, "ttl")) ? "5m" : stringAt(property.value, "ttl");
  return ttl === "5m" || ttl === "1h" ? ttl : undefined;
}

/** The marker on the block where automatic caching puts its own. */
export function finalMarker({ conversation }: Request): Marker | undefined {
  const last = conversation.turns.at(-1)?.blocks.at(-1);
  return last && markerOn(last.value);
}

export function dropMarker({ holder }: Marker): Edit {
  return unset(holder, "cache_control");
}

/** Gives the marker to a value that can take it and has none. */
export function copyMarker({ property }: Marker, to: Value | undefined): Edit[] {
  const isFree = to?.kind === "object" && isUnset(get(to, "cache_control"));
  return isFree ? [set(to, "cache_control", keep(property.value))] : [];
}

/** Overrides the marker where it is used, as its value may be a constant that others share. */
export function setTtl({ holder }: Marker, ttl: string): Edit {
  return set(holder, "cache_control", { type: "ephemeral", ttl });
}
