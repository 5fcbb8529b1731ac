import { SAMPLING_FIELDS } from "../../catalog/models";
import type { Shape } from "../../catalog/request-shape";
import { capitalise } from "../../common/text";
import type { Request } from "../../request/request";
import { get } from "../../values/access";
import type { NumberValue, StringValue } from "../../values/value";
import { chat, DOCS, QUESTION } from "../common/examples";
import { changeTo, removeField } from "../common/fixes";
import { mediaTypeFixes } from "../common/media";
import { foreignValues } from "../foreign/support/spellings";
import type { Fault, Fix, Rule } from "../rule";
import { quote, quoteList } from "../wording";
import { allTags, isNewerThan, meantLiteral } from "./support/literals";
import { describePlace, foreignLevel, isServerProduced } from "./support/place";
import type { Owner } from "./support/walk";
import { type Mismatch, mismatchesOf } from "./support/walk";

/** Fields whose few values the API is known to insist on. Any other list of values may have grown. */
const CLOSED_FIELDS = new Set(["media_type", "ttl", "status", "name", "allowed_callers"]);

export const invalidValue: Rule = {
  id: "invalid-value",
  level: "error",
  general: true,
  anyMaker: true,
  summary: "A string is not one of those that the field takes, or a number is out of range.",
  why: `Many fields take one of a few fixed strings, such as \`ttl\` and \`media_type\`, and most numbers are whole and
have a lower bound.

A string that resembles none of the known values is a warning where the API may have added it since, as for an effort
level. So is -1 in a sampling field, except on the models that are known to refuse it.`,
  apiErrors: ["Input should be '5m' or '1h'", "Input should be a valid integer", "temperature: range: 0..1"],
  source: `${DOCS}/api/messages/create`,
  example: {
    bad: chat([QUESTION], { cache_control: { type: "ephemeral", ttl: "60m" } }),
    good: chat([QUESTION], { cache_control: { type: "ephemeral", ttl: "1h" } }),
  },
  subject(request, report) {
    for (const mismatch of mismatchesOf(request)) {
      const { kind, value } = mismatch;
      if (kind !== "value") continue;
      if (value.kind === "number") report(numberFault(value, mismatch, request));
      const fault = value.kind === "string" ? stringFault(value, mismatch, request) : undefined;
      if (fault) report(fault);
    }
  },
};

function stringFault(value: StringValue, mismatch: Mismatch, request: Request): Fault | undefined {
  const { literals = [] } = mismatch.shape;
  const [owner] = mismatch.owners;
  const key = owner?.property.key ?? "";
  const meant = meantLiteral(value.value, literals);
  if (key === "type" && owner && isOtherKind(value, owner)) return otherKindFault(value, owner, literals, request);

  // A server tool's name is worth a look, as other makers' tools get into histories.
  const mayBeNew = meant === undefined && isServerProduced(mismatch);
  if (mayBeNew && key !== "name") return undefined;
  const isSure = !mayBeNew && (meant !== undefined || CLOSED_FIELDS.has(key)) && !isNewerThan(value.value, literals);
  const fixes = (): Fix[] => {
    const special = key === "media_type" ? mediaTypeFixes(value.value, mismatch.owners) : undefined;
    if (special && !meant) return special;
    const best = meant ?? (literals.length === 1 ? literals[0] : undefined);
    return (best ? [best] : literals).map((literal) => changeTo(value, literal, best && isSure ? "unsafe" : "manual"));
  };
  const problem = `${capitalise(describePlace(mismatch))} ${isSure ? "cannot be" : "is not known to take"}`;
  return {
    at: value,
    level: isSure ? foreignLevel(request) : "warning",
    message: `${problem} ${quote(value.value)}. Use ${quoteList(meant ? [meant] : literals)}.`,
    fixes,
  };
}

function isOtherKind({ value }: StringValue, { object, shape }: Owner): boolean {
  const isKnownType = allTags().has(value) || foreignValues(value).length > 0;
  return isKnownType && shape.required.some((key) => get(object, key).kind === "absent");
}

/** The object is of another kind altogether, such as an image in `system`, so its other fields are no news. */
function otherKindFault(type: StringValue, { object, shape }: Owner, literals: string[], request: Request): Fault {
  return {
    at: type,
    level: foreignLevel(request),
    message: `The type ${quote(type.value)} is not taken here. Use ${quoteList(literals)}, which needs ${quoteList(
      shape.required.filter((key) => key !== "type"),
      "and",
    )}.`,
    covers: [object],
  };
}

function numberFault(value: NumberValue, mismatch: Mismatch, request: Request): Fault {
  const [owner] = mismatch.owners;
  if (value.value === -1 && owner && SAMPLING_FIELDS.includes(owner.property.key))
    return unsetMarkFault(value, owner, request);
  const { integer, minimum = -Infinity, maximum = Infinity } = mismatch.shape;
  const nearest = Math.min(Math.max(integer ? Math.round(value.value) : value.value, minimum), maximum);
  return {
    at: value,
    level: foreignLevel(request),
    message: `${capitalise(describePlace(mismatch))} must be ${describeRange(mismatch.shape)}, not ${value.value}.`,
    fixes: () => [changeTo(value, nearest, "unsafe")],
  };
}

/** The API long took -1 for "not set". Newer models are known to refuse that, though not for `top_k`. */
function unsetMarkFault(at: NumberValue, { object, property: { key } }: Owner, request: Request): Fault {
  const isRefused = key !== "top_k" && request.target.model?.sampling === "exclusive";
  return {
    at,
    level: isRefused ? foreignLevel(request) : "warning",
    message: `Newer models do not take -1 for "not set". Leave "${key}" out.`,
    fixes: () => [removeField(object, key, "safe")],
  };
}

function describeRange({ integer, minimum, maximum }: Shape): string {
  const number = integer ? "a whole number" : "a number";
  if (minimum === undefined) return number;
  return maximum === undefined ? `${number} of at least ${minimum}` : `${number} from ${minimum} to ${maximum}`;
}
