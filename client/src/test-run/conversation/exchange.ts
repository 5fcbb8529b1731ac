import { setTimeout as sleep } from "node:timers/promises";
import type { Measure, WireRequest } from "../../../../server/src/lsp/test-run-protocol";
import type { JsonObject } from "../../../../server/src/values/value";
import { isObject, textOf } from "../json";
import { type Failure, failureOf } from "../sending/failures";
import type { Connection } from "../sending/keys";
import { emptyReply } from "../sending/reply";
import { retryDelay } from "../sending/retries";
import { streamReply } from "../sending/transport";
import { type Stop, stopOf } from "./stop-reasons";

/** What a run needs from the editor and the language server. */
export interface RunServices {
  connect(): Promise<Connection>;
  checkFollowUp(next: WireRequest): Promise<string[]>;
  checkCall(body: JsonObject, call: JsonObject): Promise<string[] | null>;
  measure(model: string, usage: JsonObject): Promise<Measure>;
  /** Reports a refusal, or with null that the body was accepted. True when the refusal has a place in the source. */
  reportOutcome(body: JsonObject, message: string | null): Promise<boolean>;
  changed(): void;
}

/** One request and what came of it. */
export class Exchange {
  readonly reply = emptyReply();
  /** How each call's input breaks its schema, by call id. */
  readonly inputProblems = new Map<string, string[] | null>();
  origin: string | undefined;
  wait: { failure: Failure; delayMs: number; retry: number } | undefined;
  elapsedMs: number | undefined;
  stop: Stop | undefined;
  measure: Measure | undefined;
  failure: Failure | undefined;
  /** The failure has become a finding. */
  located = false;
  cancelled = false;
  private readonly inputChecks: Promise<void>[] = [];

  constructor(
    private readonly request: WireRequest,
    /** The user's message that this request adds. */
    readonly opening: JsonObject | undefined,
    private readonly services: RunServices,
  ) {}

  /** Never throws: what goes wrong becomes `failure`. */
  async perform(signal: AbortSignal): Promise<void> {
    for (let retries = 0; !signal.aborted; retries++) {
      this.failure = undefined;
      await this.attempt(signal, retries);
      if (!this.wait) break;
      this.services.changed();
      await sleep(this.wait.delayMs, undefined, { signal }).catch(() => undefined);
      this.wait = undefined;
    }
    if (this.reply.finished) this.stop = stopOf(this.reply);
    else this.cancelled = !this.failure;
    // An answer that has been paid for is shown even when the language server has gone away.
    await Promise.allSettled([...this.inputChecks, this.weigh(), this.report()]);
  }

  private async attempt(signal: AbortSignal, retries: number): Promise<void> {
    const started = performance.now();
    let connection: Connection | undefined;
    try {
      connection = await this.services.connect();
      this.origin = connection.origin;
      this.services.changed();
      await streamReply({ connection, request: this.request, signal }, this.reply, () => this.progress());
    } catch (error) {
      if (signal.aborted || this.reply.finished) return;
      this.failure = failureOf(error, connection, this.reply.accepted);
      const delayMs = retryDelay(error, retries);
      if (delayMs !== undefined) this.wait = { failure: this.failure, delayMs, retry: retries + 1 };
    } finally {
      this.elapsedMs = performance.now() - started;
    }
  }

  private progress(): void {
    for (const { state, value } of this.reply.blocks)
      if (state === "closed" && value.type === "tool_use" && !this.inputProblems.has(textOf(value.id)))
        this.inputChecks.push(this.checkInput(value));
    this.services.changed();
  }

  private async checkInput(call: JsonObject): Promise<void> {
    const id = textOf(call.id);
    this.inputProblems.set(id, null);
    this.inputProblems.set(id, await this.services.checkCall(this.request.body, call).catch(() => null));
    this.services.changed();
  }

  private async weigh(): Promise<void> {
    const { model, usage } = this.reply.message;
    if (isObject(usage)) this.measure = await this.services.measure(textOf(model), usage);
  }

  private async report(): Promise<void> {
    const { status, detail = "" } = this.failure ?? {};
    if (status === 400 || (status === 404 && detail.startsWith("model:")))
      this.located = await this.services.reportOutcome(this.request.body, detail);
    else if (this.reply.accepted) await this.services.reportOutcome(this.request.body, null);
  }
}
