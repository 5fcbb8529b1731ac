import { expect, it } from "vitest";
import { signFilter } from "../../server/src/integrations";

const mayHoldSign = signFilter("typescript");
const FILLER = "count += 1;\n".repeat(1000);
const SCHEMA = 'const form = { name: "address", shape: { type: "object", fields: {} } };\n';

it("spares a long file whose schema lies far from any common word", () => {
  expect(mayHoldSign(`// A build tool.\n${FILLER}${SCHEMA}`, "lib/forms.ts")).toBe(false);
  expect(mayHoldSign(`${FILLER}// A tool.\n${SCHEMA}`, "lib/forms.ts")).toBe(true);
});

it("searches all of a file that has a library's name, or lies among tools", () => {
  expect(mayHoldSign(`import { generateText } from "ai";\n${FILLER}generateText(options);`, "lib/ask.ts")).toBe(true);
  expect(mayHoldSign(`${FILLER}${SCHEMA}`, "src/tools/forms.ts")).toBe(true);
});

it("finds a definition in a file that never speaks of tools", () => {
  const long = `"${"Looks a word up. ".repeat(300)}"`;
  const definition = `export default { name: "look up", description: ${long}, parameters: { type: "object" } };`;
  expect(mayHoldSign(FILLER + definition, "src/actions/words.ts")).toBe(true);
});
