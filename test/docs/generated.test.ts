import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it } from "vitest";
import { configSchema } from "../../server/src/config/schema";
import { ALL_RULE_PAGES, ruleIndex, rulePage } from "../../server/src/rules/pages";

// `npm run docs` rewrites these files.
it("has a current page for each rule", async () => {
  for (const rule of ALL_RULE_PAGES) await expect(rulePage(rule)).toMatchFileSnapshot(`../../docs/rules/${rule.id}.md`);
  await expect(ruleIndex()).toMatchFileSnapshot("../../docs/rules/README.md");
});

it("has no page for a rule that is gone", () => {
  const pages = ["README.md", ...ALL_RULE_PAGES.map(({ id }) => `${id}.md`)];
  expect(readdirSync("docs/rules").filter((name) => !pages.includes(name))).toEqual([]);
});

it("publishes the current schema of toolcheck.json", async () => {
  await expect(`${JSON.stringify(configSchema(), undefined, 2)}\n`).toMatchFileSnapshot(
    "../../schemas/toolcheck.schema.json",
  );
});

it("links only to files that exist", () => {
  const pages = ["README.md", ...readdirSync("docs", { recursive: true }).map((name) => join("docs", name))].filter(
    (name) => name.endsWith(".md"),
  );
  const targets = pages.flatMap((page) =>
    Array.from(readFileSync(page, "utf8").matchAll(/\]\(([\w./-]+)(?:#[\w-]+)?\)/g), ([, target]) =>
      join(dirname(page), target),
    ),
  );
  expect(targets).toContain(join("docs", "limits.md"));
  expect(targets.filter((target) => !existsSync(target))).toEqual([]);
});
