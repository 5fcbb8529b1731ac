import type { Block } from "../../../request/conversation";
import { get, isUncertain } from "../../../values/access";
import type { JsonObject } from "../../../values/value";
import { assistant, CALL, chat, DOCS, QUESTION, RESULT, user } from "../../common/examples";

export const BROWSER_DOCS = `${DOCS}/agents-and-tools/tool-use/browser-use-tool`;

export function isBrowserState({ type }: Block): boolean {
  return type === "browser_state";
}

/** Whether a result answers a member of the browser toolset. Undefined when the text cannot tell. */
export function answersBrowser(result: Block): boolean | undefined {
  const toolset = get((result.call ?? result).value, "toolset_name");
  return isUncertain(toolset) ? undefined : toolset.kind === "string" && toolset.value === "browser";
}

export const TAB: JsonObject = { tab_id: "1", title: "Tides", url: "https://example.com", active: true };
export const STATE: JsonObject = { type: "browser_state", tabs: [TAB] };

/** An example in which a browser member is called and gets this content back. */
export function browsing(name: string, content: JsonObject[]): JsonObject {
  const member = { toolset_name: "browser" };
  return chat([QUESTION, assistant({ ...CALL, name, ...member }), user({ ...RESULT, ...member, content })]);
}
