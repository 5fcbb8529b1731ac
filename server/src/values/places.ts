import type { Span } from "./value";

/** Names where a span starts. Two readings of one file give different objects for one place, but the same key. */
export function placeKey({ source, start }: Span): string {
  return `${start} ${source.uri}`;
}

/** One span for each place. */
export function distinctPlaces<T extends Span>(spans: T[]): T[] {
  return [...new Map(spans.map((span) => [placeKey(span), span])).values()];
}
