// Runs the set-up from docs/other-editors.md in the `nvim` on the PATH, against the built command.
import { execSync, spawnSync } from "node:child_process";
import { chmodSync, cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";

execSync("npm run --silent build", { stdio: "inherit" });
const home = mkdtempSync(join(tmpdir(), "toolcheck-"));
const [bin, project, init] = ["bin", "project", "init.lua"].map((name) => join(home, name));
mkdirSync(bin);
chmodSync("dist/cli.js", 0o755);
symlinkSync(resolve("dist/cli.js"), join(bin, "toolcheck"));
cpSync("examples", project, { recursive: true });
writeFileSync(join(project, "toolcheck.json"), "{}");
writeFileSync(init, /```lua\n(.*?)```/s.exec(readFileSync("docs/other-editors.md", "utf8"))[1]);

const { status, error } = spawnSync("nvim", ["--headless", "-n", "-u", init, "-l", resolve("test/neovim/checks.lua")], {
  cwd: project,
  env: { HOME: home, PATH: `${bin}${delimiter}${process.env.PATH}` },
  stdio: "inherit",
});
rmSync(home, { recursive: true, force: true });
if (error) throw error;
process.exit(status ?? 1);
