import { fixesOf } from "../../server/src/check/fixes";
import { readerFor } from "../../server/src/readers";
import { readRepaired } from "../../server/src/readers/repair/read-repaired";
import { ROOT } from "./analyse";

/** All that a reading says, with each file by its name and each choice by its number. */
export function described({ candidates, dependencies }) {
  const choices = [];
  return JSON.stringify(
    { candidates, dependencies },
    (key, value) => {
      if (key === "source") return value?.uri;
      if (key !== "choice") return value;
      return choices.includes(value) ? choices.indexOf(value) : choices.push(value) - 1;
    },
    1,
  );
}

/** All that an editor gets of an analysis, one line for each problem and each fix. */
export function shownBy(analysis) {
  const placeOf = ({ source, start, end, message }) => `${source.uri} ${start}-${end} ${message}`;
  const lineOf = (problem) => [problem.level, problem.rule.id, ...[problem, ...problem.related].map(placeOf)].join(" ");
  const problems = analysis.problems().map(lineOf);
  const fixes = analysis.findings().flatMap((finding) => fixesOf(finding, analysis));
  const editsOf = ({ changes }) => JSON.stringify(changes.map(({ edits }) => edits));
  return [...problems, ...fixes.map((fix) => `${fix.safety} ${fix.title} ${editsOf(fix)}`)];
}

export const readFresh = (name, text, files) =>
  readRepaired(readerFor({ uri: name }), { uri: ROOT + name, text }, files);

/** Files that tell whether a program was evaluated: each evaluation makes a copy of them. */
export function watchedFiles(files) {
  const watch = { evaluations: 0 };
  const watched = Object.defineProperty({ ...files }, "root", {
    enumerable: true,
    get: () => void watch.evaluations++,
  });
  return { files: watched, watch };
}
