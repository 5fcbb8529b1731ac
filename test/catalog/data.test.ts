import { readFileSync } from "node:fs";
import Ajv from "ajv/dist/2020";
import { expect, it } from "vitest";
import { BETA_FEATURES, CURRENT_BETAS } from "../../server/src/catalog/betas";
import { modelTable } from "../../server/src/catalog/models";
import { findToolType, toolTypes } from "../../server/src/catalog/tool-types";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const sdk = (file) => read(`node_modules/@anthropic-ai/sdk/resources/${file}.d.ts`).replace(/\/\*[\s\S]*?\*\//g, "");
const literalsIn = (text) => [...text.matchAll(/'([^']+)'/g)].map((match) => match[1]);
const aliasOf = (types, name) => new RegExp(`export type ${name} = (.*);`).exec(types)[1];
const bodyOf = (types, name) => new RegExp(`export interface ${name} \\{([^]*?)\\n\\}`).exec(types)[1];
const fieldOf = (body, key) => literalsIn(new RegExp(`^ {4}${key}\\??: (.*)`, "m").exec(body)?.[1] ?? "");

const betaTypes = sdk("beta/messages/messages");

it.each(["models", "tool-types", "betas"])("%s.json matches its schema", (name) => {
  const validate = new Ajv({ allowUnionTypes: true }).compile(JSON.parse(read(`schemas/${name}.schema.json`)));
  validate(JSON.parse(read(`schemas/${name}.json`)));
  expect(validate.errors).toBeNull();
});

it("knows every model of the SDK, and none of them as retired", () => {
  const ids = literalsIn(aliasOf(sdk("messages/messages"), "Model"));
  expect(ids.length).toBeGreaterThan(10);
  expect(ids.filter((id) => (modelTable().find(id)?.lifecycle ?? "retired") === "retired")).toEqual([]);
});

it("knows every tool type of the SDK, with its name", () => {
  const bodies = aliasOf(betaTypes, "BetaToolUnion")
    .split(" | ")
    .map((name) => bodyOf(betaTypes, name));
  const builtIn = bodies.filter((body) => !fieldOf(body, "type").includes("custom"));
  expect(builtIn).toHaveLength(toolTypes().length);
  for (const body of builtIn)
    for (const type of fieldOf(body, "type")) {
      expect(findToolType(type)?.name, type).toBe(fieldOf(body, "name")[0] ?? null);
    }
});

it.each([
  ["computer_toolset_20260801", "BetaComputerToolsetConfigs"],
  ["browser_toolset_20260801", "BetaBrowserToolsetConfigs"],
])("knows the members of %s", (type, name) => {
  expect(findToolType(type).toolset.members).toEqual(bodyOf(betaTypes, name).match(/\w+(?=\?:)/g));
});

it("knows every beta of the SDK, and suggests only those", () => {
  expect(CURRENT_BETAS).toEqual(literalsIn(aliasOf(sdk("beta/beta"), "AnthropicBeta")).sort());
  expect(CURRENT_BETAS).toEqual(
    expect.arrayContaining([...BETA_FEATURES, ...toolTypes()].flatMap((each) => each.betas ?? [])),
  );
});

it("refers only to models and tool types that exist", () => {
  const { all, find } = modelTable();
  const rows = Object.values(JSON.parse(read("schemas/models.json")).models);
  const ids = rows.flatMap((row) => [row.like, row.replacement, ...(row.advisors ?? [])]).filter(Boolean);
  expect(ids.filter((id) => !find(id))).toEqual([]);
  expect(all.flatMap((model) => Object.keys(model.toolTypes)).filter((type) => !findToolType(type))).toEqual([]);
});
