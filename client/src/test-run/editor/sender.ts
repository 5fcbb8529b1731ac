import type { Disposable, Uri } from "vscode";
import type { Found, Origin } from "../../../../server/src/lsp/test-run-protocol";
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

  send(prefer: Origin["kind"], cursor: Cursor): Promise<void> {
    return this.start(() => this.preparer.find(prefer, cursor));
  }

  dispose(): void {
    for (const { panel } of this.runs.values()) panel.dispose();
  }

  private readonly start = oneAtATime(async (find: () => Promise<Found | undefined>) => {
    const { engine, preparer, account } = this;
    const found = await find();
    if (!found) return;
    const key = JSON.stringify(found.origin);
    if (this.runs.get(key)?.run.busy) return this.runs.get(key)?.panel.reveal();
    const connection = await account.connectOrAsk();
    const prepared = connection && (await preparer.prepare({ origin: found.origin, answers: {} }, "send"));
    const ready = prepared && (await preparer.settleErrors(prepared));
    if (!connection || !ready || !(await preparer.confirmDetour(ready, connection.origin))) return;
    const earlier = this.runs.get(key);
    earlier?.run.cancel();
    const panel = earlier?.panel ?? new Panel(this.extensionUri, () => this.close(key));
    const restart = (): Promise<void> => this.start(() => engine.open(found.origin.uri).then(() => found));
    const shown = new ShownRun(panel, ready, { engine, account, restart, origin: connection.origin });
    this.runs.set(key, shown);
    void shown.run.send();
  });

  /** Nobody would see the rest of the answer, so nobody should pay for it. */
  private close(key: string): void {
    this.runs.get(key)?.run.cancel();
    this.runs.delete(key);
  }
}
