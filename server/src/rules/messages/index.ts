import type { Rule } from "../rule";
import { blankText } from "./blank-text";
import { blockBeforeFallback } from "./block-before-fallback";
import { blockInWrongRole } from "./block-in-wrong-role";
import { citationsInUserText } from "./citations-in-user-text";
import { conflictingCitations } from "./conflicting-citations";
import { droppedThinking } from "./dropped-thinking";
import { emptyMessage } from "./empty-message";
import { fieldOnContinuedThread } from "./field-on-continued-thread";
import { invalidCompaction } from "./invalid-compaction";
import { invalidMediaSource } from "./invalid-media-source";
import { invalidMessageCount } from "./invalid-message-count";
import { invalidToolChange } from "./invalid-tool-change";
import { loneSurrogate } from "./lone-surrogate";
import { misplacedClearAt } from "./misplaced-clear-at";
import { misplacedSystemMessage } from "./misplaced-system-message";
import { misplacedThinking } from "./misplaced-thinking";
import { oversizedImage } from "./oversized-image";
import { prefillTrailingWhitespace } from "./prefill-trailing-whitespace";
import { unknownToolReference } from "./unknown-tool-reference";
import { unsignedThinking } from "./unsigned-thinking";
import { unsupportedPrefill } from "./unsupported-prefill";
import { wrongMediaType } from "./wrong-media-type";

export const messageRules: Rule[] = [
  blankText,
  blockBeforeFallback,
  blockInWrongRole,
  citationsInUserText,
  conflictingCitations,
  droppedThinking,
  emptyMessage,
  fieldOnContinuedThread,
  invalidCompaction,
  invalidMediaSource,
  invalidMessageCount,
  invalidToolChange,
  loneSurrogate,
  misplacedClearAt,
  misplacedSystemMessage,
  misplacedThinking,
  oversizedImage,
  prefillTrailingWhitespace,
  unknownToolReference,
  unsignedThinking,
  unsupportedPrefill,
  wrongMediaType,
];
