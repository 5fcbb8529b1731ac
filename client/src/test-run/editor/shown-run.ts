import { Uri, window, workspace } from "vscode";
import type { Location } from "vscode-languageserver-types";
import { controlsOf } from "../conversation/controls";
import type { RunServices } from "../conversation/exchange";
import { Run } from "../conversation/run";
import { timelineOf } from "../conversation/timeline";
import { CLOSING_MESSAGE, savedForm } from "../conversation/turns";
import { textOf } from "../json";
import { maskedJson } from "../preview";
import type { Action, Intent, RunView } from "../view";
import type { Account } from "./account";
import type { Engine } from "./engine";
import type { Panel, PanelContent } from "./panel";
import { notesOf, type Ready } from "./preparer";

export interface RunContext {
  engine: Engine;
  account: Account;
  /** Where the first request goes. */
  address: string;
  /** Reads the source again and starts over. */
  restart(): Promise<void>;
}

/** Joins a run to its panel and to its source. */
export class ShownRun implements PanelContent {
  readonly run: Run;
  private readonly source: Uri;
  private errorPlace: Location | null = null;
  private notice: string | undefined;

  constructor(
    readonly panel: Panel,
    private readonly ready: Ready,
    private readonly context: RunContext,
  ) {
    this.source = Uri.parse(ready.reference.origin.uri);
    this.run = new Run(ready.request, this.services());
    panel.show(`Test run: ${this.source.path.split("/").at(-1)}`, this);
  }

  view(): RunView {
    const { run, ready } = this;
    const { body, version, betas } = ready.request;
    const origin = run.last?.origin ?? this.context.address;
    return {
      title: textOf(body.model) || "Test run",
      subtitle: [workspace.asRelativePath(this.source), origin, `API ${version}`, ...betas].join(" · "),
      notes: notesOf(ready, origin),
      items: timelineOf(run),
      controls: { ...controlsOf(run, ready.appendable), notice: this.notice },
    };
  }

  act(intent: Intent, step: number): void {
    if (step !== this.run.step) return;
    this.notice = undefined;
    this.perform(intent)
      .catch((error) => this.context.account.offerRemedy(error))
      .finally(() => this.panel.refresh());
  }

  private async perform(intent: Intent): Promise<void> {
    if (intent.kind === "results") return this.run.answer(intent.results);
    if (intent.kind === "message") return this.run.say(intent.text);
    const { engine, account, restart } = this.context;
    const actions: Record<Action, () => unknown> = {
      cancel: () => this.run.cancel(),
      retry: () => this.run.send(),
      resume: () => this.run.send(),
      retryLonger: () => this.run.sendLonger(),
      key: () => account.remedy("key"),
      settings: () => account.remedy("settings"),
      trust: () => account.remedy("trust"),
      showError: () => this.errorPlace && engine.reveal(this.errorPlace),
      restart,
      append: () => this.append(),
      save: () => this.save(),
    };
    await actions[intent.action]();
  }

  private services(): RunServices {
    const { engine, account } = this.context;
    const { reference, request: first } = this.ready;
    const { uri } = reference.origin;
    return {
      connect: () => account.connect(),
      checkFollowUp: (next) => engine.ask("toolcheck/testRun/checkFollowUp", { uri, first, next }),
      checkCall: (body, call) => engine.ask("toolcheck/testRun/checkCall", { body, call }),
      measure: (model, usage) => engine.ask("toolcheck/testRun/measure", { uri, model, usage }),
      reportOutcome: async (body, message) => {
        this.errorPlace = await engine.ask("toolcheck/testRun/outcome", { ...reference, body, message });
        // A finding shows only in an open document, and this one may lie in an imported file.
        if (this.errorPlace) await engine.open(this.errorPlace.uri);
        return this.errorPlace !== null;
      },
      changed: () => this.panel.refresh(),
    };
  }

  private async append(): Promise<void> {
    const { engine } = this.context;
    const { origin } = this.ready.reference;
    const { body, note = "" } = savedForm(this.run);
    await engine.show(origin.uri);
    const edit = await engine.ask("toolcheck/testRun/append", { origin, body, closing: CLOSING_MESSAGE });
    if (!edit || !(await engine.apply(edit)))
      throw new Error("The request in the file has changed since this run began. Use Save Conversation instead.");
    this.notice = `The file now holds the conversation. ${note}`;
  }

  private async save(): Promise<void> {
    const { body, note = "" } = savedForm(this.run);
    const folder = workspace.getWorkspaceFolder(this.source) && Uri.joinPath(this.source, "..");
    const defaultUri = folder && Uri.joinPath(folder, "conversation.json");
    const file = await window.showSaveDialog({ title: "Save Conversation", defaultUri, filters: { JSON: ["json"] } });
    if (!file) return;
    const text = maskedJson(body);
    await workspace.fs.writeFile(file, Buffer.from(`${text}\n`));
    await this.context.engine.show(file.toString());
    const masked = text === JSON.stringify(body, null, 2) ? "" : ", without its keys and tokens";
    this.notice = `The conversation is saved${masked}. ${note}`;
  }
}
