import { readdirSync, readFileSync, writeFileSync } from "node:fs";

/** Writes the licence of each package that has code in a bundle. TypeScript's parser gets there without the bundler. */
export function writeNotices(bundledFiles) {
  const folders = bundledFiles.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []);
  const notices = [...new Set([...folders, "node_modules/typescript"])].sort().map(noticeOf);
  const intro = "Toolcheck includes code from these packages. Of TypeScript it includes only the parser.";
  writeFileSync("THIRD_PARTY_NOTICES.txt", `${[intro, ...new Set(notices)].join(`\n\n${"-".repeat(80)}\n\n`)}\n`);
}

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const files = readdirSync(folder).filter((file) => /^(licen[sc]e|notice|thirdpartynotice)/i.test(file));
  const texts = files.map((file) => readFileSync(`${folder}/${file}`, "utf8").trim());
  return [`${name} ${version} (${license})`, ...texts].join("\n\n");
}
