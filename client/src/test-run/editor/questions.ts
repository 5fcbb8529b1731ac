import { isDeepStrictEqual } from "node:util";
import { window } from "vscode";
import type { Answer, Question } from "../../../../server/src/lsp/test-run-protocol";
import type { Json } from "../../../../server/src/values/value";
import { plain } from "../../plain";
import { parseJson } from "../json";

const TITLE = "Complete the request";

/** Enter alone gives the earlier answer again. Undefined when the user gives up. */
export async function askQuestion(question: Question, earlier: Answer | undefined): Promise<Answer | undefined> {
  if (question.choices.length === 0) return askToType(question, earlier);
  const rows: { label: string; description?: string; answer?: Answer }[] = question.choices.map((choice) => ({
    ...choice,
    label: plain(choice.label),
  }));
  if (question.typed) rows.push({ label: question.typed === "json" ? "Type it as JSON…" : "Type a value…" });
  const usual = earlier && (rows.find(({ answer }) => isDeepStrictEqual(answer, earlier)) ?? rows.at(-1));
  const picked = await window.showQuickPick(usual ? [usual, ...rows.filter((row) => row !== usual)] : rows, {
    title: TITLE,
    placeHolder: question.prompt,
    ignoreFocusOut: true,
  });
  return picked && (picked.answer ?? askToType(question, earlier));
}

async function askToType(
  { prompt, typed, example, secret }: Question,
  earlier: Answer | undefined,
): Promise<Answer | undefined> {
  const read = (text: string): Json | undefined => {
    if (typed === "string") return text;
    const value = parseJson(text);
    return typed === "json" || typeof value === "number" ? value : undefined;
  };
  const last = earlier && "value" in earlier ? earlier.value : undefined;
  const text = await window.showInputBox({
    title: TITLE,
    prompt: plain(prompt),
    value: typed === "string" && typeof last === "string" ? last : JSON.stringify(last),
    placeHolder: example,
    password: secret,
    ignoreFocusOut: true,
    validateInput: (each) =>
      read(each) !== undefined ? undefined : typed === "json" ? "Type JSON." : "Type a number.",
  });
  const value = text === undefined ? undefined : read(text);
  return value === undefined ? undefined : { value };
}
