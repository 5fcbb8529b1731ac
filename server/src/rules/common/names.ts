import { get, propertiesOf } from "../../values/access";
import type { Value } from "../../values/value";

/** The characters and length that the API allows in one kind of name. */
export interface NameForm {
  valid: RegExp;
  /** Matches each run of other characters. */
  others: RegExp;
  longest: number;
  /** The characters, in words. */
  allowed: string;
  /** Stands in when nothing of a name can be kept. */
  fallback: string;
}

export const TOOL_NAME: NameForm = {
  valid: /^[\w-]{1,128}$/,
  others: /[^\w-]+/g,
  longest: 128,
  allowed: 'ASCII letters, digits, "_" and "-"',
  fallback: "tool",
};

export const PROPERTY_KEY: NameForm = {
  valid: /^[\w.-]{1,64}$/,
  others: /[^\w.-]+/g,
  longest: 64,
  allowed: 'ASCII letters, digits, "_", "." and "-"',
  fallback: "parameter",
};

/** What is wrong with an invalid name, as the end of a sentence. */
export function nameFault(name: string, form: NameForm): string {
  if (name === "") return "is empty";
  const [character] = name.match(form.others)?.[0] ?? "";
  if (character === undefined) return `has ${name.length} characters, and the limit is ${form.longest}`;
  return `contains ${JSON.stringify(character)}, but only ${form.allowed} are allowed`;
}

/** Gives out valid names close to the ones asked for, none of them taken or given out before. */
export function nameGiver(form: NameForm, taken: Iterable<string | undefined>): (name: string) => string {
  const used = new Set(taken);
  const lastNumbers = new Map<string, number>();
  return (name) => {
    const words = name.normalize("NFKD").replace(/\p{M}/gu, "").split(form.others);
    const stem = words.filter(Boolean).join("_").slice(0, form.longest) || form.fallback;
    let given = stem;
    while (used.has(given)) {
      const number = (lastNumbers.get(stem) ?? 1) + 1;
      lastNumbers.set(stem, number);
      given = `${stem.slice(0, form.longest - `_${number}`.length)}_${number}`;
    }
    used.add(given);
    return given;
  };
}

/** A fix that copies a parameter's name elsewhere has to wait until the name is final. */
export function hasInvalidKey(root: Value): boolean {
  return propertiesOf(get(root, "properties")).some(({ key }) => !PROPERTY_KEY.valid.test(key));
}
