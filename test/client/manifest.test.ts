import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { anthropicVariablesUnset } from "../../client/src/environment";
import { LANGUAGES } from "../../client/src/languages";
import manifest from "../../package.json";

const { commands, configuration, grammars, jsonValidation, walkthroughs } = manifest.contributes;

test("the extension wakes for the languages that it sends to the server", () => {
  const languages = manifest.activationEvents.filter((event) => event.startsWith("onLanguage:"));
  expect(languages).toEqual(LANGUAGES.map((language) => `onLanguage:${language}`));
});

test("every file that the manifest names exists", () => {
  const files = [
    manifest.icon,
    ...grammars.map(({ path }) => path),
    ...jsonValidation.map(({ url }) => url),
    ...walkthroughs.flatMap(({ steps }) => steps.map(({ media }) => media.markdown)),
  ];
  expect(files.filter((file) => !existsSync(file))).toEqual([]);
});

test("the manual names every command and setting", () => {
  const manual = readFileSync("docs/editor.md", "utf8");
  const names = [...commands.map(({ title }) => title), ...Object.keys(configuration.properties)];
  expect(names.filter((name) => !manual.includes(name))).toEqual([]);
});

test("every ANTHROPIC_* variable is unset for the server, in any case of letters", () => {
  const environment = { ANTHROPIC_API_KEY: "a", anthropic_auth_token: "b", PATH: "c" };
  expect(JSON.stringify({ ...environment, ...anthropicVariablesUnset(environment) })).toBe('{"PATH":"c"}');
});
