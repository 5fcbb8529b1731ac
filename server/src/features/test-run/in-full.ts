import { type Analysis, analyse } from "../../check/analysis";
import { ConsultedFiles } from "../../values/consulted";
import { placeKey } from "../../values/places";
import type { Files } from "../../values/reading";
import { type Candidate, candidatesOf } from "./candidates";

/** A check may not depend on the files that only the fuller reading consults, and so outlast an edit to them. */
const fuller = new WeakMap<Analysis, { full: Analysis; consulted: ConsultedFiles }>();

/** A check leaves out what no rule needs, such as a system prompt or a schema's exact form. A test run has to send it. */
export function inFull(analysis: Analysis, candidate: Candidate): [Analysis, Candidate] {
  if (!candidate.subject.inProgram) return [analysis, candidate];
  const full = fullAnalysis(analysis);
  const same = candidatesOf(full, candidate.kind)[candidate.index];
  // The fuller reading may have run out of steps.
  const isSame = same && placeKey(same.anchor) === placeKey(candidate.anchor) && !same.subject.partial;
  return isSame ? [full, same] : [analysis, candidate];
}

function fullAnalysis(analysis: Analysis): Analysis {
  const { file, project } = analysis;
  const files: Files = { ...project.files, forSending: true };
  const known = fuller.get(analysis);
  if (known?.consulted.areAsIn(files)) return known.full;
  const consulted = new ConsultedFiles(files, file.uri);
  const full = analyse(file, { ...project, files: consulted.files });
  fuller.set(analysis, { full, consulted });
  return full;
}
