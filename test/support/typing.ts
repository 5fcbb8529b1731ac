import { CURSOR } from "./cursor";

const PAIRS = { "{": "}", "[": "]", "(": ")", '"': '"' };

/**
 * The text after each keystroke of typing at the cursor, with the cursor marked. A new line comes with its indentation.
 * With `autoClose`, the editor adds each closer together with its opener, and typing goes over it.
 */
export function* keystrokes(marked, typed, autoClose) {
  const [head, tail] = marked.split(CURSOR);
  const pending = [];
  for (const { 0: key, index } of typed.matchAll(/\n *|[^\n]/g)) {
    const end = index + key.length;
    const top = pending.at(-1);
    if (key === top?.trim()) pending.pop();
    else if (top !== '"' && key in PAIRS) pending.push(PAIRS[key]);
    else if (key[0] === "\n" && top?.trim() === typed[end]) pending[pending.length - 1] = typed[end];
    else if (key[0] === "\n" && typed[index - 1] in PAIRS)
      pending[pending.length - 1] = key.replace(/ {0,2}$/, "") + top;
    yield head + typed.slice(0, end) + CURSOR + (autoClose ? pending.toReversed().join("") : "") + tail;
  }
}
