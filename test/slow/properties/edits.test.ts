import fc from "fast-check";
import { expect, it } from "vitest";
import { pythonAgent, typeScriptAgent } from "../../../scripts/bench/inputs.mjs";
import { analyse } from "../../../server/src/check/analysis";
import { readerFor } from "../../../server/src/readers";
import { NO_FILES } from "../../../server/src/values/reading";
import { ROOT } from "../../support/analyse";
import { FAULTY_PYTHON, FAULTY_SCRIPT } from "../../support/edited-programs";
import { described, readFresh, shownBy } from "../../support/edits";
import { PRELUDE } from "../../support/programs";
import { randomProgram as randomPython } from "../python/random-programs";
import { randomProgram as randomScript } from "../typescript/random-programs";

const RUNS = { seed: Number(process.env.SEED ?? 4), numRuns: Number(process.env.RUNS ?? 60) };
const written = (write) =>
  fc.infiniteStream(fc.noBias(fc.nat(9999))).map((numbers) => write(() => numbers.next().value));

const KEYS = ["", "x", " ", "\n", "(", '"', ",", "1", "}"];
const LINES = [
  ...["fresh = 1", "log(1)", "return", "break", "", "log(name)", "log(", "fresh =", 'log("read_page'],
  ...["client.base_url = url", "# toolcheck-ignore", "// toolcheck-ignore"],
];

/** Types a key anywhere or at the end of a word in a value, or takes out, adds or copies a line. */
function edited(text, [kind, first, second]) {
  if (kind === "key" || kind === "word") {
    const ends = Array.from(text.matchAll(/[:=] ?f?["`]?\w+/g), ({ 0: found, index }) => index + found.length);
    const at = kind === "key" ? first % text.length : ends[first % ends.length];
    return text.slice(0, at) + KEYS[second % KEYS.length] + text.slice(at + (kind === "key" ? second % 2 : 0));
  }
  const lines = text.split("\n");
  const at = first % lines.length;
  const [indent] = /^ */.exec(lines[at]);
  const added = kind === "copy" ? lines[second % lines.length].trim() : LINES[second % LINES.length];
  return (kind === "cut" ? lines.toSpliced(at, 1) : lines.toSpliced(at, 0, indent + added)).join("\n");
}

const scripts = [
  fc.constant(typeScriptAgent(120)),
  written(randomScript).map((code) => PRELUDE + code),
  ...[FAULTY_SCRIPT, FAULTY_SCRIPT.replace(/.*toolcheck-ignore.*/, "")].map(fc.constant),
];
const pythons = [
  fc.constant(pythonAgent(120)),
  written(randomPython),
  ...[FAULTY_PYTHON, FAULTY_PYTHON.replace(/.*toolcheck-ignore.*/, "")].map(fc.constant),
];

it.each([
  ["main.ts", fc.oneof(...scripts)],
  ["main.py", fc.oneof(...pythons)],
])("reads and checks %s after any run of edits as it does afresh", (name, program) => {
  const edit = fc.noBias(fc.tuple(fc.constantFrom("key", "word", "cut", "add", "add", "copy"), fc.nat(), fc.nat()));
  const project = { settings: {}, files: NO_FILES };
  const analysed = (text, afterEdit = undefined) => analyse({ uri: ROOT + name, text }, project, afterEdit);
  let kept = 0;
  const property = fc.property(program, fc.array(edit, { minLength: 6, maxLength: 8 }), (start, edits) => {
    let analysis = analysed(start);
    analysis.problems();
    for (const each of edits) {
      const text = edited(analysis.file.text, each);
      analysis = analysed(text, analysis.afterEdit);
      const shown = shownBy(analysis);
      if (!analysis.edits) continue;
      kept++;
      // An excerpt confines the Python parser's recovery, which in the whole text may give up the code around an error.
      if (readerFor({ uri: name }).stumbles?.(analysis.file).length) continue;
      const fresh = analysed(text, () => readFresh(name, text, NO_FILES));
      expect(described(analysis), text).toBe(described(fresh));
      expect(shown, text).toEqual(shownBy(fresh));
    }
  });
  fc.assert(property, { ...RUNS, endOnFailure: true });
  expect(kept).toBeGreaterThan(RUNS.numRuns);
});
