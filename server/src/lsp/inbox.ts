import { setImmediate as nextTurn } from "node:timers/promises";
import type { Message, MessageStrategy } from "vscode-languageserver";

/** The connection spends a turn of the event loop on decoding a message, and another on dispatching it. */
const TURNS_PER_MESSAGE = 2;

/**
 * Lets work wait for the messages that are already here, since they may make it stale. Unlike a debounce, that costs
 * microseconds when nothing is waiting.
 */
export class Inbox implements MessageStrategy {
  private handled = 0;

  handleMessage(message: Message, next: (message: Message) => void | Promise<void>): void | Promise<void> {
    this.handled++;
    return next(message);
  }

  async drained(): Promise<void> {
    for (let quietTurns = 0; quietTurns <= TURNS_PER_MESSAGE; ) {
      const before = this.handled;
      await nextTurn();
      quietTurns = this.handled === before ? quietTurns + 1 : 0;
    }
  }
}
