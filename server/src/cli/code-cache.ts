import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { Script } from "node:vm";

/** The bundles that were loaded, by the file that holds their compiled code. The build writes those files. */
export const scripts = new Map<string, Script>();

const modules = new Map<string, { exports: unknown }>();

/** Requires a bundle, and the bundles that it requires, with the code that this release of Node has compiled from them. */
export function loadCompiled(file: string): unknown {
  const known = modules.get(file);
  if (known) return known.exports;
  const cache = `${file}.${process.version}-${process.platform}-${process.arch}.cache`;
  const script = new Script(
    `(function (exports, require, module, __filename, __dirname) {${readFileSync(file, "utf8")}\n})`,
    {
      filename: file,
      cachedData: existsSync(cache) ? readFileSync(cache) : undefined,
    },
  );
  const module = { exports: {} };
  scripts.set(cache, script);
  modules.set(file, module);
  const folder = path.dirname(file);
  const load = (name: string): unknown =>
    name.startsWith(".") ? loadCompiled(path.join(folder, name)) : require(name);
  script.runInThisContext()(module.exports, load, module, file, folder);
  return module.exports;
}
