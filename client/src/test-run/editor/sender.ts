import type { Disposable, Uri } from "vscode";
import type { Origin } from "../../../../server/src/lsp/test-run-protocol";
import { oneAtATime } from "../one-at-a-time";
import type { Account } from "./account";
import type { Engine } from "./engine";
import { Panel } from "./panel";
import type { Cursor, Preparer } from "./preparer";
import { ShownRun } from "./shown-run";

/** Starts runs. Each request has a panel of its own, which its next run takes over. */
export class Sender implements Disposable {
  private readonly runs = new Map<string, ShownRun>();

  constructor(
    private readonly extensionUri: Uri,
    private readonly engine: Engine,
    private readonly preparer: Preparer,
    private readonly account: Account,
  ) {}

  async send(prefer: Origin["kind"], cursor: Cursor): Promise<void> {
    const found = await this.preparer.find(prefer, cursor);
    if (found) await this.start(found.origin);
  }

  dispose(): void {
    for (const { panel } of this.runs.values()) panel.dispose();
  }

  private async start(origin: Origin): Promise<void> {
    const { engine, preparer, account } = this;
    const key = JSON.stringify(origin);
    if (this.runs.get(key)?.run.busy) return this.runs.get(key)?.panel.reveal();
    const connection = await account.connectOrAsk();
    const prepared = connection && (await preparer.prepare({ origin, answers: {} }, "send"));
    const ready = prepared && (await preparer.settleErrors(prepared));
    if (!connection || !ready || !(await preparer.confirmDetour(ready, connection.origin))) return;
    const earlier = this.runs.get(key);
    earlier?.run.cancel();
    const panel = earlier?.panel ?? new Panel(this.extensionUri, () => this.close(key));
    const restart = oneAtATime(() => engine.open(origin.uri).then(() => this.start(origin)));
    const shown = new ShownRun(panel, ready, { engine, account, restart, address: connection.origin });
    this.runs.set(key, shown);
    void shown.run.send();
  }

  /** Nobody would see the rest of the answer, so nobody should pay for it. */
  private close(key: string): void {
    this.runs.get(key)?.run.cancel();
    this.runs.delete(key);
  }
}
