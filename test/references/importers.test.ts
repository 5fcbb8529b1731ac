import { rmSync } from "node:fs";
import { expect, it } from "vitest";
import { uriOf } from "../../server/src/disk/paths";
import { openWorkspace } from "../../server/src/disk/workspace";
import { programOf } from "../../server/src/readers";
import { usesOfExport } from "../../server/src/references/exports";
import { importersOf } from "../../server/src/references/importers";
import { filesOf, ROOT } from "../support/analyse";
import { project } from "../support/project";

function usesOf(name, texts) {
  const program = programOf({ uri: ROOT + name, text: texts[name] });
  const { found, incomplete } = usesOfExport(program, "tools", filesOf(texts));
  return { files: found.map((use) => use.program.source.uri.slice(ROOT.length)).sort(), incomplete };
}

it("finds the uses of an export in TypeScript, through an index", () => {
  expect(
    usesOf("lib/defs.ts", {
      "lib/defs.ts": "export const tools = [], other = 1;",
      "lib/index.ts": 'export * from "./defs.js"; export { tools as all } from "./defs";',
      "lib/inner/up.ts": 'import { tools } from "..";',
      "a.ts": 'import {\n  all,\n} from "./lib";',
      "b.ts": 'import * as defs from "./lib/defs"; use(defs.tools);',
      "c.ts": 'import { other } from "./lib/defs"; import { tools } from "defs";',
    }),
  ).toEqual({ files: ["a.ts", "b.ts", "lib/inner/up.ts"], incomplete: false });
});

it("finds the uses of an export in Python", () => {
  expect(
    usesOf("pkg/defs.py", {
      "pkg/defs.py": "tools = []",
      "pkg/__init__.py": "",
      "pkg/a.py": "from .defs import *\nprint(tools)",
      "b.py": "from pkg import (\n    defs,\n)\nprint(defs.tools)",
      "c.py": "import pkg.defs\nprint(pkg.defs.tools)",
      "d.py": "from pkg.defs import tools",
      "e.py": "import pkg.defs as d\nprint(d.other)",
    }),
  ).toEqual({ files: ["b.py", "c.py", "d.py", "pkg/a.py"], incomplete: false });
});

it.each([
  ["a module that is handed on whole", "defs.ts", { "a.ts": 'import * as all from "./defs"; use(all);' }],
  ["an import through Python's search path", "far/defs.py", { "a.py": "from defs import tools" }],
])("says that there may be more for %s", (_, name, others) => {
  const text = name.endsWith(".py") ? "tools = []" : "export const tools = [];";
  expect(usesOf(name, { [name]: text, ...others }).incomplete).toBe(true);
});

it("keeps up with files that come, change and go", () => {
  const { root, write, pathTo } = project({ "defs.ts": "", "a.ts": 'import { x } from "./defs";' });
  const workspace = openWorkspace([root]);
  const uri = uriOf(pathTo("defs.ts"));
  const importers = () =>
    importersOf(programOf({ uri, text: "" }), workspace.surroundingsOf(uri).files).found.map(({ program }) =>
      program.source.uri.split("/").at(-1),
    );
  expect(importers()).toEqual(["a.ts"]);
  write("a.ts", "");
  write("new/b.ts", 'import { x } from "../defs";');
  for (const name of ["a.ts", "new"]) workspace.changed(uriOf(pathTo(name)));
  expect(importers()).toEqual(["b.ts"]);
  rmSync(pathTo("new"), { recursive: true });
  workspace.changed(uriOf(pathTo("new")));
  expect(importers()).toEqual([]);
});

it("says that there may be more for a component that no reader takes", () => {
  const { root, pathTo } = project({ "defs.ts": "", "App.vue": '<script>import { x } from "./defs";</script>' });
  const uri = uriOf(pathTo("defs.ts"));
  const { files } = openWorkspace([root]).surroundingsOf(uri);
  expect(importersOf(programOf({ uri, text: "" }), files).incomplete).toBe(true);
});
