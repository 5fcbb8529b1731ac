import { existsSync, realpathSync } from "node:fs";
import path from "node:path";
import { lazy, perBurst } from "../common/lazy";
import { MAX_PROGRAM_LENGTH } from "../values/limits";
import type { Files } from "../values/reading";
import { versionLookup } from "./packages/versions";
import { type Aliases, workspaceIn } from "./packages/workspaces";
import { isInside, nearest, pathOf, uriOf } from "./paths";
import { readIfThere } from "./text-file";

/** The text of a document that is open in an editor. */
export type Unsaved = (uri: string) => string | undefined;

const PACKAGE_FOLDER = /(^|[\\/])(node_modules|site-packages)[\\/]/;

/** The files under some roots. Settings and installed packages are looked up once; files are read anew for each burst of work. */
export function filesUnder(roots: string[], unsaved: Unsaved): Files {
  const realRoots = roots.filter(existsSync).map((root) => realpathSync.native(root));
  const isAllowed = (file: string, folders: string[]): boolean =>
    folders.some((root) => isInside(root, file) && !PACKAGE_FOLDER.test(path.relative(root, file)));
  const aliasesIn = nearest(readAliases);
  const workspaceOf = nearest((folder) => (isAllowed(folder, roots) ? workspaceIn(folder) : undefined));
  const versions = { npm: versionLookup("npm"), pypi: versionLookup("pypi") };
  // Imports are resolved by trying spellings, and the same ones come up for file after file.
  const readerOf = perBurst((uri: string): (() => string | undefined) => {
    const file = pathOf(uri);
    if (file === undefined) return () => unsaved(uri);
    if (!existsSync(file))
      return () => (unsaved(uri) !== undefined && isAllowed(file, roots) ? unsaved(uri) : undefined);
    if (!isAllowed(realpathSync.native(file), realRoots)) return () => undefined;
    const [key, saved] = [uriOf(file), lazy(() => readIfThere(file, MAX_PROGRAM_LENGTH))];
    return () => unsaved(key) ?? saved();
  });
  return {
    read: (uri) => readerOf(uri)(),
    aliases(specifier, fromUri) {
      const file = pathOf(fromUri);
      if (file === undefined) return [];
      return [aliasesIn, workspaceOf].flatMap((find) => find(path.dirname(file))?.(specifier).map(uriOf) ?? []);
    },
    packageVersion(registry, name, fromUri) {
      const file = pathOf(fromUri);
      return file === undefined ? undefined : versions[registry](name, path.dirname(file));
    },
  };
}

function readAliases(folder: string): Aliases | undefined {
  const file = ["tsconfig.json", "jsconfig.json"].map((name) => path.join(folder, name)).find(existsSync);
  if (file === undefined) return undefined;
  const { createPathsMatcher, parseTsconfig } = require("get-tsconfig") as typeof import("get-tsconfig");
  try {
    return createPathsMatcher({ path: file, config: parseTsconfig(file) }) ?? (() => []);
  } catch {
    // TypeScript reports its own broken settings; here the aliased imports merely stay unknown.
    return () => [];
  }
}
