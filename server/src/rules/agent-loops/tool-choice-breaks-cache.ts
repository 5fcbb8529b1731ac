import { entryOf, get, isSet, itemsOf } from "../../values/access";
import { markerOn } from "../caching/support/markers";
import type { Rule } from "../rule";
import { programs, TOOL_USE_DOCS } from "./support/examples";

const CACHED = `const cached = { model: "claude-sonnet-5", max_tokens: 4096, cache_control: { type: "ephemeral" }, tools, messages };`;

export const toolChoiceBreaksCache: Rule = {
  id: "tool-choice-breaks-cache",
  level: "hint",
  summary: "`tool_choice` changes between the turns of a cached conversation.",
  why: `A change of \`tool_choice\` makes the cached messages useless, so the whole conversation is billed again at the
price of a cache write. Cached tools and the cached system prompt are not affected.

Keep one \`tool_choice\` for the conversation, and ask for a tool in the prompt where it is needed.`,
  source: `${TOOL_USE_DOCS}/define-tools`,
  example: programs(
    `${CACHED}
await client.messages.create({ ...cached, tool_choice: { type: "any" } });
await client.messages.create({ ...cached, tool_choice: { type: "auto" } });`,
    `${CACHED}
await client.messages.create({ ...cached, tool_choice: { type: "auto" } });
await client.messages.create({ ...cached, tool_choice: { type: "auto" } });`,
  ),
  request(body, { subject: { call }, conversation }, report) {
    if (!call?.loop?.otherChoice) return;
    const hasMarker = conversation.messages.some(({ content }) => itemsOf(content).some(markerOn));
    if (!hasMarker && !isSet(get(body, "cache_control"))) return;
    report({
      at: entryOf(body, "tool_choice") ?? call.span,
      message:
        '"tool_choice" differs between the turns of this conversation, which voids its cached messages. Keep it the same.',
      related: [{ at: call.loop.otherChoice, message: "Another turn is sent with this choice." }],
    });
  },
};
