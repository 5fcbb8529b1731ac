import { window } from "vscode";
import type { Position } from "vscode-languageserver-types";
import type { Answer, Found, Origin, Prepared, Purpose, Reference } from "../../../../server/src/lsp/test-run-protocol";
import { plain } from "../../plain";
import type { Engine } from "./engine";
import { askQuestion } from "./questions";

/** A command's arguments. */
export type Cursor = [uri?: unknown, position?: Position];

export interface Ready extends Prepared {
  reference: Reference;
}

const MAX_LISTED = 5;

/** Gets from a place in a document to a request that can be sent, asking the user for whatever is open. */
export class Preparer {
  private readonly remembered = new Map<string, Answer>();
  private readonly acceptedDetours = new Set<string>();

  constructor(private readonly engine: Engine) {}

  async find(prefer: Origin["kind"], cursor: Cursor): Promise<Found | undefined> {
    const found = await this.engine.ask("toolcheck/testRun/find", { ...placeOf(cursor), prefer });
    if (found.length === 0) void window.showInformationMessage(`Toolcheck finds no ${prefer} for Claude in this file.`);
    return pickOne(found, `Choose a ${prefer}`);
  }

  /** Undefined when the user gives up. */
  async prepare(reference: Reference, purpose: Purpose): Promise<Ready | undefined> {
    const { origin, answers } = reference;
    const result = await this.engine.ask("toolcheck/testRun/prepare", { ...reference, purpose });
    if (!result) throw new Error(`The file has gained or lost a ${origin.kind}. Start again from the file.`);
    if ("request" in result) return { ...result, reference };
    const question = result;
    const key = `${origin.uri} ${question.id}`;
    const answer = await askQuestion(question, this.remembered.get(key));
    if (!answer) return undefined;
    this.remembered.set(key, answer);
    return this.prepare({ origin, answers: { ...answers, [question.id]: answer } }, purpose);
  }

  /** Offers to fix errors first. Undefined unless the user wants the request sent. */
  async settleErrors(ready: Ready): Promise<Ready | undefined> {
    const { errors, fix, reference } = ready;
    const [first] = errors;
    if (!first) return ready;
    const detail = [listed(errors.map(({ message }) => message)), ...(fix ? [`Fixes:\n${listed(fix.titles)}`] : [])];
    const picked = await window.showWarningMessage(
      "The API would refuse this request.",
      { modal: true, detail: detail.join("\n\n") },
      fix ? "Fix First" : "Show Error",
      "Send Anyway",
    );
    if (picked === "Send Anyway") return ready;
    if (picked === "Show Error") await this.engine.reveal(first.location);
    if (picked !== "Fix First" || !fix || !(await this.engine.apply(fix.edit))) return undefined;
    const fixed = await this.prepare(reference, "send");
    return fixed && this.settleErrors(fixed);
  }

  /** Asks once before data that the code sends somewhere else goes to `origin`. */
  async confirmDetour({ elsewhere }: Ready, origin: string): Promise<boolean> {
    const key = `${elsewhere} ${origin}`;
    if (!elsewhere || elsewhere === origin || this.acceptedDetours.has(key)) return true;
    const detail = `Your code sends this request to ${elsewhere}. Test requests go only to ${origin}, with its key.`;
    const picked = await window.showWarningMessage(`Send to ${origin}?`, { modal: true, detail }, "Send");
    if (picked) this.acceptedDetours.add(key);
    return picked !== undefined;
  }
}

/** All that the user should know about how the request differs from the source. */
export function notesOf({ notes, leftOut, elsewhere }: Prepared, origin: string): string[] {
  const detour =
    elsewhere && elsewhere !== origin ? `Your code sends this to ${elsewhere}; this goes to ${origin}.` : "";
  return [detour, leftOut.length > 0 ? `Left out: ${leftOut.join(", ")}.` : "", ...notes].filter(Boolean);
}

export function placeOf([uri, position]: Cursor): { uri: string; position: Position } {
  if (typeof uri === "string" && position) return { uri, position };
  const editor = window.activeTextEditor;
  if (!editor) throw new Error("Put the cursor in the file that holds the request first.");
  const { line, character } = editor.selection.active;
  return { uri: editor.document.uri.toString(), position: { line, character } };
}

export async function pickOne<Each extends Found>(found: Each[], placeHolder: string): Promise<Each | undefined> {
  if (found.length < 2) return found[0];
  const rows = found.map((each) => ({
    label: plain(each.label),
    description: `line ${each.location.range.start.line + 1}`,
    each,
  }));
  return (await window.showQuickPick(rows, { placeHolder, ignoreFocusOut: true }))?.each;
}

function listed(texts: string[]): string {
  const rest = texts.length > MAX_LISTED ? [`and ${texts.length - MAX_LISTED} more`] : [];
  return [...texts.slice(0, MAX_LISTED), ...rest].map((text) => `• ${text}`).join("\n");
}
