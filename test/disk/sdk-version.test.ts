import { expect, it } from "vitest";
import { filesUnder } from "../../server/src/disk/files";
import { uriOf } from "../../server/src/disk/paths";
import { project } from "../support/project";

const declares = (range) => ({ dependencies: { "@anthropic-ai/sdk": range } });

it.each([
  [
    "typescript",
    { "node_modules/@anthropic-ai/sdk/package.json": { version: "1.2.0" }, "app/package.json": declares("^0.9.0") },
    "1.2.0",
  ],
  ["typescript", { "package.json": declares("^0.37.0") }, "0.37.0"],
  ["typescript", { "package.json": declares(">=0.37.0") }, undefined],
  ["python", { ".venv/lib/python3.12/site-packages/anthropic-2.1.0.dist-info/METADATA": "" }, "2.1.0"],
  ["python", { "requirements.txt": "httpx\nanthropic[bedrock]==0.49.0\n" }, "0.49.0"],
  ["python", { "requirements.txt": "anthropic>=0.49.0\nlangchain-anthropic==1.0\n" }, undefined],
])("finds the %s SDK's release in %j", (sdk, files, release) => {
  const { root, pathTo } = project(files);
  expect(filesUnder([root], () => undefined).sdkVersion(sdk, uriOf(pathTo("app/agent")))).toBe(release);
});
