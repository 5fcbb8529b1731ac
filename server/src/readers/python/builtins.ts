import { tableOf } from "../nodes";

const LOGGING = ["log", "debug", "info", "warning", "warn", "error", "exception", "critical", "print", "pprint"];

export const METHODS = tableOf({
  push: ["append"],
  extend: ["extend"],
  insert: ["insert"],
  pop: ["pop"],
  rearrange: ["sort", "reverse", "remove"],
  assign: ["update"],
  get: ["get"],
  setDefault: ["setdefault"],
  keys: ["keys"],
  values: ["values"],
  entries: ["items"],
  copy: ["copy"],
  startsWith: ["startswith"],
  endsWith: ["endswith"],
  lowerCase: ["lower"],
  upperCase: ["upper"],
  trim: ["strip"],
  replaceAll: ["replace"],
  reword: ["format", "lstrip", "rstrip", "removeprefix", "removesuffix", "title", "capitalize"],
  recode: ["encode", "decode"],
  inspect: [...LOGGING, "index", "count"],
});

export const FUNCTIONS = tableOf({
  toObject: ["dict", "collections.OrderedDict"],
  toList: ["list", "tuple"],
  enumerate: ["enumerate"],
  first: ["next"],
  length: ["len"],
  get: ["getattr"],
  copy: ["copy.copy"],
  deepCopy: ["copy.deepcopy"],
  stringify: ["json.dumps", "orjson.dumps"],
  parse: ["json.loads", "orjson.loads"],
  toText: ["str"],
  reword: ["textwrap.dedent", "inspect.cleandoc"],
  identity: ["asyncio.run", "types.MappingProxyType"],
  last: ["typing.cast", "typing_extensions.cast"],
  partial: ["functools.partial"],
  truth: ["bool"],
  environment: ["os.getenv", "os.environ.get"],
  reorder: ["sorted", "reversed", "iter"],
  zip: ["zip"],
  concat: ["itertools.chain"],
  toSet: ["set", "frozenset"],
  wrap: ["min", "max"],
  inspect: [
    ...["print", "repr", "type", "hasattr", "isinstance", "any", "all", "int", "float", "range", "display"],
    ...["pprint.pprint", "rich.print", "IPython.display.display", "json.dump", "ValueError", "RuntimeError"],
  ],
});

/** The SDK's words for leaving a parameter out. */
export const ABSENT_NAMES = new Set(
  ["anthropic", "anthropic._types"].flatMap((module) =>
    ["NOT_GIVEN", "not_given", "omit"].map((name) => `${module}.${name}`),
  ),
);
