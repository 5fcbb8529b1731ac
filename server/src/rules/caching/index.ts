import type { Rule } from "../rule";
import { cacheTtlConflict } from "./cache-ttl-conflict";
import { cacheTtlOrder } from "./cache-ttl-order";
import { cachedDeferredTool } from "./cached-deferred-tool";
import { nestedCacheMarker } from "./nested-cache-marker";
import { tooManyCacheMarkers } from "./too-many-cache-markers";
import { uncacheableBlock } from "./uncacheable-block";

export const cachingRules: Rule[] = [
  tooManyCacheMarkers,
  cacheTtlOrder,
  cacheTtlConflict,
  uncacheableBlock,
  nestedCacheMarker,
  cachedDeferredTool,
];
