import type { WireRequest } from "../../../../server/src/lsp/test-run-protocol";
import type { JsonObject } from "../../../../server/src/values/value";
import { parseJson } from "../json";
import type { TypedResult } from "../view";
import { Exchange, type RunServices } from "./exchange";
import type { Stop } from "./stop-reasons";
import { pendingCalls, resultsMessage, withMessage, withReply } from "./turns";

/** How often a paused turn is resumed before the user is asked. */
export const MAX_RESUMES = 3;
const SMALLEST_LONGER_LIMIT = 1024;
const REFUSED: unknown[] = [400, 413];

/** A test conversation. Each method that sends does nothing while the run is busy, or when it is not its turn. */
export class Run {
  readonly exchanges: Exchange[] = [];
  /** The request with every turn that counts so far. */
  body: JsonObject;
  /** Why the last follow-up was not sent. */
  problems: string[] = [];
  step = 0;
  private controller: AbortController | undefined;
  /** The conversation as Claude's last answer left it. */
  private answered: { body: JsonObject; next: Stop["next"] } | undefined;

  constructor(
    readonly first: WireRequest,
    private readonly services: RunServices,
  ) {
    this.body = first.body;
  }

  get busy(): boolean {
    return this.controller !== undefined;
  }

  get last(): Exchange | undefined {
    return this.exchanges.at(-1);
  }

  /** The calls that wait for the user. */
  get calls(): JsonObject[] {
    return this.next === "answer" ? pendingCalls(this.body) : [];
  }

  get takesMessage(): boolean {
    return this.next === "end" || (this.next === "answer" && this.calls.length === 0);
  }

  get waitsForUser(): boolean {
    return this.calls.length > 0 || this.takesMessage;
  }

  /** A higher `max_tokens`, when the answer was cut off and the model allows one. */
  get longerLimit(): number | undefined {
    const limit = this.body.max_tokens;
    if (this.last?.reply.message.stop_reason !== "max_tokens" || typeof limit !== "number") return undefined;
    const ceiling = this.last.measure?.maxOutput ?? Number.POSITIVE_INFINITY;
    const longer = Math.min(Math.max(limit * 2, SMALLEST_LONGER_LIMIT), ceiling);
    return longer > limit ? longer : undefined;
  }

  /** Sends the conversation as it stands: at the start, after a failure, or to resume a paused turn. */
  async send(): Promise<void> {
    if (!this.waitsForUser) await this.proceed(this.body);
  }

  async sendLonger(): Promise<void> {
    if (this.longerLimit) await this.proceed({ ...this.body, max_tokens: this.longerLimit });
  }

  async answer(results: TypedResult[]): Promise<void> {
    const message = this.calls.length > 0 && !this.busy && resultsMessage(this.calls, results);
    if (!message) return;
    if (!results.some(({ asBlocks, text }) => asBlocks && parseJson(text) === undefined))
      return this.proceed(withMessage(this.body, message), message);
    this.problems = ["A result that is marked as content blocks must be JSON."];
    this.advance();
  }

  async say(text: string): Promise<void> {
    const message = { role: "user", content: text };
    if (this.takesMessage) await this.proceed(withMessage(this.body, message), message);
  }

  cancel(): void {
    this.controller?.abort();
  }

  private get next(): Stop["next"] | undefined {
    return this.body === this.answered?.body ? this.answered.next : undefined;
  }

  private async proceed(body: JsonObject, opening?: JsonObject): Promise<void> {
    if (this.controller) return;
    this.controller = new AbortController();
    const { signal } = this.controller;
    this.problems = [];
    this.advance();
    await this.exchange(body, opening, signal);
    for (let resumes = 0; resumes < MAX_RESUMES && this.resumesAlone(signal); resumes++)
      await this.exchange(this.body, undefined, signal);
    this.controller = undefined;
    this.advance();
  }

  /** A request that asks for a compaction would only get another one. */
  private resumesAlone(signal: AbortSignal): boolean {
    return this.last?.stop?.next === "resume" && !this.body.compaction && !signal.aborted && this.problems.length === 0;
  }

  private async exchange(body: JsonObject, opening: JsonObject | undefined, signal: AbortSignal): Promise<void> {
    const request = { ...this.first, body };
    if (body !== this.first.body)
      this.problems = await this.services
        .checkFollowUp(request)
        .catch((error: Error) => [`The request could not be checked: ${error.message}`]);
    if (this.problems.length > 0) return;
    this.body = body;
    const exchange = new Exchange(request, opening, this.services);
    this.exchanges.push(exchange);
    await exchange.perform(signal);
    const { stop, reply, failure } = exchange;
    if (stop && stop.next !== "discard") this.answered = { body: withReply(body, reply), next: stop.next };
    // The same follow-up would be refused again, so it is taken back for the user to change.
    else if (!REFUSED.includes(failure?.status)) return;
    this.body = this.answered?.body ?? body;
  }

  private advance(): void {
    this.step++;
    this.services.changed();
  }
}
