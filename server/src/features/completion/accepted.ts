import type { ObjectShape } from "../../catalog/request-shape";
import { findToolType, toolTypes } from "../../catalog/tool-types";
import { lazy } from "../../common/lazy";
import type { Block } from "../../request/conversation";
import { requestOf } from "../../request/request";
import { unsupportedToolVersion } from "../../rules/builtin-tools/unsupported-tool-version";
import { isSpeaker, roleOfBlock } from "../../rules/common/blocks";
import { unavailableOnPlatform } from "../../rules/endpoints/unavailable-on-platform";
import { misplacedSystemMessage } from "../../rules/messages/misplaced-system-message";
import { unsupportedEffort } from "../../rules/models/unsupported-effort";
import { unsupportedThinkingType } from "../../rules/models/unsupported-thinking-type";
import { groupsOf, runRules } from "../../rules/run";
import { forcedToolChoiceUnsupported } from "../../rules/tool-choice/forced-tool-choice-unsupported";
import { forcedToolChoiceWithThinking } from "../../rules/tool-choice/forced-tool-choice-with-thinking";
import { UNKNOWN } from "../../values/access";
import { fromJson } from "../../values/from-json";
import type { Step } from "../../values/path";
import type { Json, Value } from "../../values/value";
import type { Cursor } from "../cursor/place";

/** The rules that refuse a value for its model or platform. The others would miss what is yet to be typed beside it. */
const refusals = lazy(() =>
  groupsOf([
    forcedToolChoiceUnsupported,
    forcedToolChoiceWithThinking,
    unsupportedThinkingType,
    unsupportedEffort,
    unsupportedToolVersion,
    unavailableOnPlatform,
    misplacedSystemMessage,
  ]),
);

/** Gives the test of whether a value at this place would leave the request without a new refusal. */
export function acceptsAt({ request, steps, project }: Cursor): (value: Json) => boolean {
  const refusalsWith = (value: Value): string[] => {
    const trial = requestOf(request.subject, withValue(request.root, steps, value), project.settings, project.files);
    return runRules(trial, refusals()).flatMap(({ level, message }) => (level === "hint" ? [] : message));
  };
  const present = lazy(() => refusalsWith(UNKNOWN));
  return (value) => refusalsWith(fromJson(value)).every((message) => present().includes(message));
}

/** Each tag with its object, but for the aliases of a tool type. Tool types come newest first. */
export function offeredTags(tagged: Map<string, ObjectShape>): [string, ObjectShape][] {
  const order = toolTypes().map(({ type }) => type);
  return [...tagged]
    .filter(([tag]) => (findToolType(tag)?.type ?? tag) === tag)
    .sort(([first], [second]) => order.indexOf(first) - order.indexOf(second));
}

/** Whether a block's message could hold it with this type. */
export function fitsRole(type: string, block: Block | undefined): boolean {
  const role = block?.message.role;
  return !block || !isSpeaker(role) || (roleOfBlock({ ...block, type }) ?? role) === role;
}

/** A copy with another value at the end of the steps. Of its lists, only the neighbours on the way there are kept. */
function withValue(container: Value, [step, ...rest]: Step[], value: Value): Value {
  if (!step) return value;
  const inner = withValue(step.value, rest, value);
  if (container.kind === "array") {
    const index = Number(step.key);
    return { ...container, items: container.items.with(index, inner).slice(Math.max(0, index - 1), index + 2) };
  }
  if (container.kind !== "object") return container;
  const properties = container.properties.flatMap((property) => {
    if (property.key === step.key) return { ...property, value: inner };
    return property.key === "messages" || property.key === "tools" ? [] : property;
  });
  return { ...container, properties };
}
