import type { Settings } from "../request/settings";

export const CONFIG_NAME = "toolcheck.json";

/** The valid part of a toolcheck.json. */
export interface ConfigData extends FileSettings, Pick<Settings, "models"> {
  ignore?: string[];
  overrides?: (FileSettings & { files: string[] })[];
}

type FileSettings = Pick<Settings, "rules" | "model" | "apiVersion">;

/** Paths are relative to the configuration's folder, with forward slashes. */
export interface Config {
  ignores(path: string): boolean;
  settingsFor(path: string): Settings;
}

export function configOf({ ignore = [], overrides = [], ...base }: ConfigData): Config {
  const matchers = overrides.map(({ files, ...settings }) => ({ matches: matcherOf(files), settings }));
  return {
    ignores: matcherOf(ignore),
    settingsFor: (path) => matchers.filter(({ matches }) => matches(path)).reduce(merged, base),
  };
}

function merged(base: Settings, { settings }: { settings: FileSettings }): Settings {
  return { ...base, ...settings, rules: { ...base.rules, ...settings.rules } };
}

/** A glob that names a folder covers all that is in it, and one that starts with `!` makes an exception. */
function matcherOf(globs: string[]): (path: string) => boolean {
  const withContents = (glob: string): string[] => [glob.replace(/\/$/, ""), `${glob.replace(/\/$/, "")}/**`];
  const wanted = globs.filter((glob) => !glob.startsWith("!")).flatMap(withContents);
  const ignore = globs.filter((glob) => glob.startsWith("!")).flatMap((glob) => withContents(glob.slice(1)));
  const isGlob = (glob: string): boolean => glob !== "";
  const picomatch = require("picomatch") as typeof import("picomatch");
  const matches = picomatch(wanted.filter(isGlob), { dot: true, ignore: ignore.filter(isGlob) });
  return (path) => matches(path);
}
