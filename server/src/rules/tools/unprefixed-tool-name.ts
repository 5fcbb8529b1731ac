import { get, stringAt } from "../../values/access";
import { DEFINE_TOOLS_DOCS, exampleTool, withTools } from "../common/tool-examples";
import type { Rule } from "../rule";
import { quote } from "../wording";

const SERVICE =
  /\b(?:Airtable|Asana|Bitbucket|Confluence|Datadog|Discord|Dropbox|Figma|GitHub|GitLab|Gmail|HubSpot|Jira|Notion|Outlook|PagerDuty|Salesforce|Sentry|Shopify|Slack|Stripe|Telegram|Trello|Twilio|Zendesk)\b/;

/** A description names its own service at the start, and others later. */
const OPENING_LENGTH = 100;

const searchTool = (name: string, service: string) =>
  exampleTool({ name, description: `Searches ${service} by city. Use it for local reports. It returns ten at most.` });

export const unprefixedToolName: Rule = {
  id: "unprefixed-tool-name",
  level: "hint",
  summary: "Tools for several services do not say in their names which service they are for.",
  why: `A prefix such as \`github_\` or \`slack_\` helps the model, and tool search, to tell similar tools apart. The service
is read from the start of each description, and only well-known ones are recognised. There is one hint for each list.`,
  source: DEFINE_TOOLS_DOCS,
  example: {
    bad: withTools(searchTool("search_issues", "GitHub"), searchTool("search_messages", "Slack")),
    good: withTools(searchTool("github_search_issues", "GitHub"), searchTool("slack_search_messages", "Slack")),
  },
  subject({ toolList: { tools } }, report) {
    if (tools.length < 2) return;
    const served = tools.flatMap(({ value, name }) => {
      const service = stringAt(value, "description")?.slice(0, OPENING_LENGTH).match(SERVICE)?.[0];
      return name && service ? [{ value, name, prefix: service.toLowerCase() }] : [];
    });
    const bare = served.find(({ name, prefix }) => !name.includes("__") && !name.toLowerCase().includes(prefix));
    if (!bare || served.every(({ prefix }) => prefix === bare.prefix)) return;
    report({
      at: get(bare.value, "name"),
      message: `These tools serve several services. Put the service in each name, as in ${quote(`${bare.prefix}_${bare.name}`)}.`,
    });
  },
};
