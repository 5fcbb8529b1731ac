import type { Source } from "../../values/source";
import type { ScalarValue } from "../../values/value";
import type { Rewording } from "./comparison";
import { isOffsetField, type Offsets } from "./offsets";

/** Copies what an evaluation gave to the next version of its text. */
export class Copier {
  /** A place is lost, or a text cannot be told from another. */
  isInDoubt = false;
  readonly used = new Set<Rewording>();
  private readonly copies = new Map<unknown, unknown>();

  constructor(
    private readonly old: Source,
    private readonly next: Source,
    private readonly offsets: Offsets,
    /** Known by their places. */
    private readonly verbatim: Rewording[],
    /** Known by their words, also inside a longer text. */
    private readonly prose: Rewording[],
  ) {}

  copy(original: unknown): unknown {
    if (typeof original !== "object" || original === null) return original;
    if (Array.isArray(original)) return original.map((item) => this.copy(item));
    if (this.copies.has(original)) return this.copies.get(original);
    const copy: Record<string, unknown> = { ...original };
    const isOwn = copy.source === this.old;
    this.copies.set(original, copy);
    for (const field in copy) {
      const value = copy[field];
      if (typeof value === "number") copy[field] = isOwn && isOffsetField(field) ? this.moved(field, value) : value;
      else if (typeof value === "string")
        copy[field] = field === "value" || field === "key" ? this.reword(value) : value;
      else if (field === "source") copy[field] = isOwn ? this.next : value;
      // A choice is only an identity.
      else if (field !== "choice") copy[field] = this.copy(value);
    }
    return isOwn && "value" in copy ? this.replaced(original, copy) : copy;
  }

  private replaced({ start, end, value }: Partial<ScalarValue>, copy: object): object {
    const found = this.verbatim.find((each) => each.start === start && each.end === end && each.before === value);
    if (found) this.used.add(found);
    return found ? Object.assign(copy, { kind: typeof found.after, value: found.after }) : copy;
  }

  private moved(field: string, offset: number): number {
    const moved = this.offsets.after(field, offset);
    this.isInDoubt ||= moved === undefined;
    // A bracket that a mend adds at the end is not in the text.
    return Math.min(moved ?? 0, this.next.text.length);
  }

  private reword(text: string): string {
    let result = text;
    for (const rewording of this.prose) {
      const written = String(rewording.before);
      // The code may trim it.
      const [before, after] = [written.trim(), String(rewording.after).trim()];
      if (!result.includes(before)) continue;
      if (!this.used.has(rewording))
        this.isInDoubt ||=
          written.replace(before, () => after) !== rewording.after || isRepeated(rewording, this.old.text);
      this.used.add(rewording);
      result = result.split(before).join(after);
    }
    return result;
  }
}

/** Joined to others, a text is known only by its content, so no second literal may have it. */
export function isRepeated({ start, end }: Rewording, text: string): boolean {
  const written = text.slice(start + 4, end - 4);
  return text.indexOf(written) !== text.lastIndexOf(written);
}
