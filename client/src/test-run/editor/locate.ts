import { window } from "vscode";
import { plain } from "../../plain";
import type { Engine } from "./engine";
import { type Caret, pickOne } from "./finding";

export async function locateApiError(engine: Engine, place: Caret): Promise<void> {
  const text = await window.showInputBox({
    title: "Locate API Error",
    prompt: "Paste the error, or the line of a log that holds it.",
    placeHolder: "tools.17.custom.input_schema: …",
    ignoreFocusOut: true,
  });
  if (!text) return;
  const candidates = await engine.ask("toolcheck/testRun/locate", { ...place, text });
  if (candidates.length === 0)
    void window.showInformationMessage(
      "The error names no part of a request in this file. Open the file that sends it.",
    );
  const picked = await pickOne(candidates, "Choose the request that got the error");
  if (!picked) return;
  if (candidates.length > 1) await engine.ask("toolcheck/testRun/locate", { ...place, text, origin: picked.origin });
  await engine.reveal(picked.place);
  if (picked.doubt) void window.showInformationMessage(plain(picked.doubt));
}
