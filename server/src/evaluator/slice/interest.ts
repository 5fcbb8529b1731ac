/** How much is asked about a value, as a set of these flags. */
export type Interest = number;

/** What it is, as far as names and short functions decide. Without this flag, only calls on its path are resolved. */
export const VALUE = 1;
/** What is passed to unknown functions, which tells what a condition looks at. */
export const ARGUMENTS = 2;
/** What long functions return too, where that may be an object or a list. */
export const STRUCTURE = 4;
/** What any function returns, in any file. */
export const EVERYWHERE = 8;
/** Where unknown code gets hold of it. */
export const ESCAPES = 16;
/** Every statement that uses it. */
export const USES = 32;
/** It is a function, or holds one at its path, and what matters is who calls that. */
export const CALLERS = 64;
/** Each call of it is a root. */
export const SENDS = 128;

/** What it is even if loops or other functions change it, which seldom leaves a scalar known. */
export const STATE = 256;
/** The same for what a text is made of. */
export const SOURCES = 512;
/** It lies in a schema, where a key is a parameter's name and so never stands for prose. */
export const SCHEMA = 1024;

export const CONDITION = VALUE | ARGUMENTS;
export const EXACT = VALUE | ARGUMENTS | STRUCTURE | EVERYWHERE | STATE;

/** For prose, which no rule reads closely. */
export function asProse(interest: Interest, isTraced: boolean): Interest {
  return (interest & ~(ARGUMENTS | EVERYWHERE | USES)) | (isTraced && interest & EVERYWHERE ? SOURCES : 0);
}

/** For a part that a text, a number or a truth value is computed from. */
export function asOperand(interest: Interest): Interest {
  return interest & ~(STRUCTURE | SCHEMA | USES | (interest & (EVERYWHERE | SOURCES) ? 0 : STATE));
}
