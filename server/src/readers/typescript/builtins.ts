import type { Operation } from "../../values/evaluator/language";

const LOGGING = ["log", "info", "warn", "error", "debug", "trace", "dir", "table", "verbose"];

export const METHODS = tableOf({
  push: ["push"],
  unshift: ["unshift"],
  splice: ["splice"],
  pop: ["pop"],
  shift: ["shift"],
  rearrange: ["sort", "reverse", "fill", "copyWithin"],
  concat: ["concat"],
  slice: ["slice"],
  at: ["at"],
  map: ["map"],
  flatMap: ["flatMap"],
  filter: ["filter"],
  find: ["find", "findLast"],
  forEach: ["forEach"],
  some: ["some"],
  visit: ["every", "reduce", "reduceRight", "findIndex", "findLastIndex", "toSorted", "toReversed", "flat"],
  enumerate: ["entries"],
  includes: ["includes", "has"],
  join: ["join"],
  startsWith: ["startsWith"],
  endsWith: ["endsWith"],
  lowerCase: ["toLowerCase"],
  upperCase: ["toUpperCase"],
  trim: ["trim"],
  toText: ["toString"],
  reword: ["replace", "replaceAll", "substring", "substr", "trimStart", "trimEnd", "padStart", "padEnd", "repeat"],
  // biome-ignore lint/suspicious/noThenProperty: the table is never awaited.
  then: ["then"],
  catch: ["catch"],
  bind: ["bind"],
  inspect: [...LOGGING, "indexOf", "lastIndexOf", "hasOwnProperty"],
});

export const FUNCTIONS = tableOf({
  assign: ["Object.assign"],
  toObject: ["Object.fromEntries"],
  keys: ["Object.keys"],
  values: ["Object.values"],
  entries: ["Object.entries"],
  deepCopy: ["structuredClone", "lodash.cloneDeep", "lodash-es.cloneDeep"],
  toList: ["Array.from"],
  toSet: ["Set"],
  stringify: ["JSON.stringify"],
  parse: ["JSON.parse"],
  toText: ["String"],
  identity: ["Promise.all", "Promise.resolve", "Object.freeze", "Headers", "Buffer.from"],
  truth: ["Boolean"],
  isList: ["Array.isArray"],
  environment: ["Deno.env.get"],
  wrap: ["Map"],
  inspect: ["Object.hasOwn", "util.inspect", "node:util.inspect", "Error", "Response.json"],
});

function tableOf(names: Partial<Record<Operation, string[]>>): Map<string, Operation> {
  return new Map(
    Object.entries(names).flatMap(([operation, all]) => all.map((name) => [name, operation as Operation] as const)),
  );
}
