import type { ModelTable } from "../../catalog/models";
import { objectShapeFor, shapeBelow } from "../../catalog/request-shape";
import { ABSENT, isGap, isUncertain, stringAt } from "../../values/access";
import { isFullyKnown } from "../../values/json";
import type { AlternativesValue, ArrayValue, ObjectValue, Property, UnknownValue, Value } from "../../values/value";
import { derive, withFields } from "./derive";
import {
  lineOf,
  moreFieldsQuestion,
  optionQuestion,
  type Place,
  pieceQuestion,
  promptQuestion,
  valueQuestion,
} from "./questions";
import type { Answer, Answers, Question } from "./types";

/** Thrown at the first thing that neither the text nor an answer decides. */
export class Unanswered extends Error {
  constructor(readonly question: Question) {
    super(question.prompt);
  }
}

/** The user's own data starts under these keys, and no piece of it can be left out alone. */
const OWN_DATA = new Set(["input_schema", "input_examples", "input", "schema"]);

/** Fills in the unknown parts of a value from answers. Its methods give undefined for "leave out the part around this". */
export class Completer {
  /** The parts that the user chose to leave out. */
  readonly leftOut: string[] = [];
  private readonly picks = new Map<object, number>();

  constructor(
    private readonly answers: Answers,
    private readonly models: ModelTable,
  ) {}

  /** The result keeps the spans of the source. */
  complete(written: Value, place: Place): Value | undefined {
    const value = this.decide(written, place);
    if (place.path === "messages") return this.messages(value, place);
    if (value.kind === "unknown") return this.unknown(value, place);
    if (isFullyKnown(value)) return value;
    return value.kind === "object" ? this.object(value, place) : this.array(value as ArrayValue, place);
  }

  /** Takes one of the alternatives. Those that share a choice are asked about once. */
  decide(value: Value, place: Place): Exclude<Value, AlternativesValue> {
    if (value.kind !== "alternatives") return value;
    const answer = this.picks.has(value.choice) ? undefined : this.answerTo(optionQuestion(value, place));
    if (answer && "option" in answer) this.picks.set(value.choice, answer.option);
    return this.decide(value.options[this.picks.get(value.choice) ?? 0]?.value ?? ABSENT, place);
  }

  /** A conversation of which nothing is known becomes one prompt. */
  private messages(value: Value, place: Place): Value | undefined {
    if (value.kind !== "unknown" && (value.kind !== "array" || isFullyKnown(value))) return value;
    const known = value.kind === "array" && !value.items.every(isGap) ? this.array(value, place) : undefined;
    if (known && known.items.length > 0) return known;
    const answer = this.answerTo(promptQuestion(value.slot ? { kind: "unknown", ...value.slot } : value));
    return derive([{ role: "user", content: "value" in answer ? answer.value : "" }], value.slot ?? value);
  }

  private unknown(value: UnknownValue, place: Place): Value | undefined {
    if (value.parts) return derive(this.text(value, place), value);
    const answer = this.answerTo(valueQuestion(value, place, this.models));
    if (!("value" in answer) || (answer.value === "" && place.part?.path === place.path)) return undefined;
    return derive(answer.value, value.slot ?? value);
  }

  private text(written: Value, place: Place): string {
    const piece = this.decide(written, place);
    if ("value" in piece) return String(piece.value);
    if (piece.kind === "unknown" && piece.parts) return piece.parts.map((each) => this.text(each, place)).join("");
    const answer = this.answerTo(pieceQuestion(piece, place));
    return "value" in answer ? String(answer.value) : "";
  }

  private object(object: ObjectValue, place: Place): Value | undefined {
    const answer = object.open ? this.answerTo(moreFieldsQuestion(object, place)) : undefined;
    if (answer && "leaveOut" in answer) {
      if (place.path) return undefined;
      this.leftOut.push("the fields of the request that are not written");
    }
    const more = answer && "value" in answer ? derive(answer.value, object) : undefined;
    const given = more?.kind === "object" ? more.properties.map(({ key, value }) => [key, value]) : [];
    const written = object.open ? { ...object, properties: object.properties.map(notOverridden), open: false } : object;
    const whole = withFields(written, Object.fromEntries(given));
    const properties: Property[] = [];
    for (const property of whole.properties) {
      const value = this.child(property.value, fieldPlace(place, whole, property));
      if (!value) return undefined;
      if (value.kind !== "absent") properties.push({ ...property, value });
    }
    return { ...whole, properties };
  }

  private array(array: ArrayValue, place: Place): ArrayValue | undefined {
    const items: Value[] = [];
    for (const [index, written] of array.items.entries()) {
      if (isSample(written) || isSample(array.items[index - 1])) continue;
      const item = this.decide(written, itemPlace(place, index, written));
      const value = this.child(item, itemPlace(place, index, item));
      if (!value) return undefined;
      if (isGap(item) && value.kind === "array") items.push(...value.items);
      else if (value.kind !== "absent") items.push(value);
    }
    return { ...array, items };
  }

  private child(written: Value, place: Place): Value | undefined {
    const value = this.complete(written, place);
    if (value || place.part?.path !== place.path) return value;
    this.leftOut.push(place.part.name);
    return ABSENT;
  }

  private answerTo(question: Question): Answer {
    const answer = this.answers[question.id];
    if (!answer) throw new Unanswered(question);
    return answer;
  }
}

/** The fields that cannot be read might have overridden this one. Now that they are settled, they do not. */
function notOverridden(property: Property): Property {
  const { value, start } = property;
  const [written, other] = value.kind === "alternatives" ? value.options : [];
  const isOverride = other?.value.kind === "unknown" && other.value.start === start;
  return written && isOverride ? notOverridden({ ...property, value: written.value }) : property;
}

function fieldPlace(outer: Place, object: ObjectValue, { key, value }: Property): Place {
  const path = outer.path ? `${outer.path}.${key}` : key;
  const field = outer.shape && objectShapeFor(outer.shape, object)?.fields.get(key);
  const isOptional = field ? !field.required : outer.path === "" || isGap(value);
  const shape = outer.shape && !OWN_DATA.has(key) ? shapeBelow(outer.shape, object, key) : undefined;
  return { path, shape, part: isOptional ? { path, name: path } : outer.part };
}

/** Shows the rules what a gap may hold. It stands between two copies of that gap, of which one is enough here. */
function isSample(item: Value | undefined): boolean {
  return item?.kind === "alternatives" && item.derived === true;
}

function itemPlace(outer: Place, index: number, item: Value): Place {
  const path = `${outer.path}.${index}`;
  const shape = outer.shape?.items;
  const known = outer.path === "tools" ? stringAt(item, "name") : undefined;
  const name = known ? `the tool ${known}` : isUncertain(item) ? `what ${lineOf(item)} adds to ${outer.path}` : path;
  return { path, shape: isGap(item) ? undefined : shape, part: shape ? { path, name } : outer.part };
}
