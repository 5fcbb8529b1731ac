import { describe, expect, it } from "vitest";
import { platformOfModelId, spellModelId } from "../../server/src/catalog/model-ids";
import { modelTable } from "../../server/src/catalog/models";

describe("ids", () => {
  it.each([
    ["claude-haiku-4-5", "claude-haiku-4-5-20251001", undefined],
    ["claude-opus-5.5", "claude-opus-5-5", undefined],
    ["claude-opus-5[1m]", "claude-opus-5", undefined],
    ["claude-fable-5-2-fast", "claude-fable-5-2", undefined],
    ["anthropic.claude-haiku-4-5", "claude-haiku-4-5-20251001", "bedrock"],
    ["us-gov.anthropic.claude-3-5-sonnet-20241022-v2:0", "claude-3-5-sonnet-20241022", "bedrock"],
    ["anthropic.claude-3-haiku-20240307-v1:0:200k", "claude-3-haiku-20240307", "bedrock"],
    ["eu.anthropic.claude-opus-4-6-v1", "claude-opus-4-6", "bedrock"],
    ["arn:aws:bedrock:us-east-1:1:inference-profile/global.anthropic.claude-opus-5-6", "claude-opus-5-6", "bedrock"],
    ["claude-haiku-4-5@20251001", "claude-haiku-4-5-20251001", "vertex"],
    ["claude-3-5-sonnet-v2@20241022", "claude-3-5-sonnet-20241022", "vertex"],
    ["anthropic/claude-opus-5.6:batch", "claude-opus-5-6", "gateway"],
  ])("%s is %s", (id, meant, platform) => {
    expect(modelTable().find(id)?.id).toBe(meant);
    expect(platformOfModelId(id)).toBe(platform);
  });

  it.each(["claude-opus-5-9", "claude-opus", "~anthropic/claude-opus-latest", "constructor", "__proto__", ""])(
    "%j matches nothing",
    (id) => expect(modelTable().find(id)).toBeUndefined(),
  );

  it("finds each model again in each platform's spelling", () => {
    const { all, find } = modelTable();
    for (const model of all.filter(({ lifecycle }) => lifecycle !== "retired"))
      for (const platform of ["claude", "bedrock", "vertex", "gateway"])
        expect(find(spellModelId(model, platform, "anthropic/claude-opus-5.5"))).toBe(model);
  });
});

describe("a user's rows", () => {
  it("start from another model, without its identity", () => {
    const model = modelTable({ "claude-opus-6": { like: "claude-opus-4-5", maxOutput: 1000 } }).find("claude-opus-6");
    expect(model).toMatchObject({ prefill: true, maxOutput: 1000, lifecycle: "active", aliases: [], retirement: null });
  });

  it("leave unstated facts unknown", () => {
    expect(modelTable({ mine: { prefill: false } }).find("mine")).toMatchObject({ prefill: false, efforts: null });
  });

  it("change a model by any of its ids, for that table alone", () => {
    const row = { asyncTools: false, toolTypes: { computer_20251124: "yes" } };
    const model = modelTable({ "claude-haiku-4-5": row }).find("claude-haiku-4-5-20251001");
    expect(model).toMatchObject({ name: "Claude Haiku 4.5", unconfirmed: [], maxOutput: 64000 });
    expect(model.toolTypes).toMatchObject({ computer_20251124: "yes", computer_20250124: "yes" });
    expect(modelTable().find("claude-haiku-4-5").toolTypes.computer_20251124).toBe("no");
  });

  it("may start from each other, even in a circle", () => {
    const table = modelTable({ a: { like: "b", prefill: true }, b: { like: "a", citations: false } });
    expect(table.find("a")).toMatchObject({ id: "a", prefill: true, citations: false });
  });
});
