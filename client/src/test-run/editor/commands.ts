import type { Origin } from "../../../../server/src/lsp/test-run-protocol";
import { oneAtATime } from "../one-at-a-time";
import { UNTOUCHED } from "../setup";
import { type Caret, type Cursor, findAt, placeOf } from "./finding";
import type { Inspection } from "./inspector";
import { locateApiError } from "./locate";
import type { Tuner, TunerContext } from "./tuner";
import type { Subject, Tuners } from "./tuners";

/** The test-run commands, by name. With the focus in a panel, they mean that panel's request. */
export function commandsOf(
  tuners: Tuners,
  { engine, account, inspector }: TunerContext,
): Record<string, (...cursor: Cursor) => Promise<unknown>> {
  const focused = ([uri]: Cursor): Tuner | undefined => (typeof uri === "string" ? undefined : tuners.active);
  const place = async (cursor: Cursor): Promise<Caret> => {
    const form = focused(cursor)?.form;
    if (form) await engine.open(form.origin.uri);
    const position = form?.samples[0]?.location.range.start ?? { line: 0, character: 0 };
    const found = form ? { uri: form.samples[0]?.location.uri ?? form.origin.uri, position } : placeOf(cursor);
    if (!found) throw new Error("Put the cursor in the file that holds the request first.");
    return found;
  };
  const subjectAt = async (cursor: Cursor, prefer: Origin["kind"]): Promise<Subject | undefined> => {
    const found = await findAt(engine, await place(cursor), prefer);
    return found && tuners.subjectOf(found);
  };
  const send = async (cursor: Cursor, prefer: Origin["kind"]): Promise<void> => {
    account.requireTrust();
    const tuner = focused(cursor);
    if (tuner && (prefer === "request" || tuner.form.origin.kind === "tool")) return tuner.run(tuner.form.setup);
    const subject = await subjectAt(cursor, prefer);
    const shown = subject && tuners.show(subject);
    // A request with nothing open goes as it is written, whatever else its form lists.
    if (shown?.form.isClosed) await shown.run(UNTOUCHED);
  };
  const inspect = async (cursor: Cursor, inspection: Inspection): Promise<void> => {
    if (inspection === "count") account.requireTrust();
    const tuner = focused(cursor);
    if (tuner) return tuner.inspect(inspection);
    const subject = await subjectAt(cursor, "request");
    if (!subject) return;
    const { form } = subject;
    if (!(await inspector.inspect(inspection, form, form.isClosed ? UNTOUCHED : form.setup)))
      tuners.show(subject).holdBack();
  };
  return {
    sendTestRequest: oneAtATime((...cursor) => send(cursor, "request")),
    tryTool: oneAtATime((...cursor) => send(cursor, "tool")),
    previewRequest: (...cursor) => inspect(cursor, "preview"),
    copyAsCurl: (...cursor) => inspect(cursor, "curl"),
    countTokens: oneAtATime((...cursor) => inspect(cursor, "count")),
    locateApiError: async () => locateApiError(engine, await place([])),
    showTestRuns: () => tuners.pick(),
    clearTestRuns: () => tuners.clear(),
    setApiKey: () => account.setKey(),
    clearApiKey: () => account.clearKey(),
  };
}
