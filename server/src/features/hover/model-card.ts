import type { Model, Price } from "../../catalog/models";
import { escapeMarkdown, paragraphs } from "./markdown";

/** What matters when choosing or switching a model, as Markdown. Facts that are not known are left out. */
export function modelCard(model: Model): string {
  const facts = [
    ["Forced tool use", model.forcedToolUse === null ? undefined : model.forcedToolUse ? "accepted" : "refused"],
    ["Thinking", thinkingOf(model)],
    ["Effort", effortOf(model)],
    ["Limits", limitsOf(model)],
    ["Price per million tokens", pricesOf(model)],
  ];
  const lines = facts.flatMap(([name, fact]) => (fact ? [`- ${name}: ${fact}`] : []));
  return paragraphs(`**${escapeMarkdown(model.name)}**`, lifecycleOf(model), lines.join("\n"));
}

/** Price in and out, then the context and output limits: short enough to stand beside an id in a list. */
export function modelSummary({ price, contextWindow, maxOutput }: Model): string {
  const prices = price && `${dollars(price.input)}/${dollars(price.output)}`;
  const limits = contextWindow && maxOutput && `${tokens(contextWindow)}/${tokens(maxOutput)}`;
  return [prices, limits].filter(Boolean).join(" · ");
}

function lifecycleOf({ lifecycle, retirement, replacement, restricted }: Model): string {
  const date = retirement && escapeMarkdown(retirement);
  const sentences = {
    active: date ? `Active, and will not retire before ${date}.` : "Active.",
    deprecated: date ? `**Deprecated**, and due to retire on ${date}.` : "**Deprecated.**",
    retired: date ? `**Retired** on ${date}.` : "**Retired.**",
  };
  const successor = lifecycle !== "active" && replacement && `Its replacement is ${escapeMarkdown(replacement)}.`;
  return [sentences[lifecycle], successor, restricted && "Only for verified organisations."].filter(Boolean).join(" ");
}

function thinkingOf({ thinkingTypes, thinksByDefault }: Model): string | undefined {
  if (!thinkingTypes) return undefined;
  if (thinkingTypes.length === 0) return "none";
  const habit = thinksByDefault === null ? "" : thinksByDefault ? "; on by default" : "; off by default";
  return thinkingTypes.map(escapeMarkdown).join(", ") + habit;
}

function effortOf({ efforts, defaultEffort }: Model): string | undefined {
  if (efforts?.length === 0) return "cannot be set";
  return efforts?.map((effort) => escapeMarkdown(effort) + (effort === defaultEffort ? " (default)" : "")).join(", ");
}

function limitsOf({ contextWindow, maxOutput }: Model): string {
  return [contextWindow && `${tokens(contextWindow)} context`, maxOutput && `${tokens(maxOutput)} output`]
    .filter(Boolean)
    .join(", ");
}

function pricesOf({ price, longPromptPrice }: Model): string | undefined {
  if (!price) return undefined;
  if (!longPromptPrice) return priceOf(price);
  return `${priceOf(price)}; for prompts over ${tokens(longPromptPrice.above)}, ${priceOf(longPromptPrice)}`;
}

function priceOf({ input, output, cacheRead }: Price): string {
  return `${dollars(input)} in, ${dollars(output)} out${cacheRead === null ? "" : `, ${dollars(cacheRead)} from cache`}`;
}

function dollars(amount: number): string {
  return `$${Number.isInteger(amount) ? amount : amount.toFixed(2)}`;
}

function tokens(count: number): string {
  if (count % 1_000_000 === 0) return `${count / 1_000_000}M`;
  return count % 1000 === 0 ? `${count / 1000}K` : String(count);
}
