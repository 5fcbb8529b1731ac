import { objectShapeFor } from "../../catalog/request-shape";
import { ABSENT, entryOf, isGap } from "../../values/access";
import { isFullyKnown } from "../../values/json";
import type { AlternativesValue, ArrayValue, ObjectValue, Property, Value } from "../../values/value";
import { derive, withFields } from "./derive";
import type { Form } from "./form";
import { type BodyPath, fieldPlace, itemPlace, spoken } from "./places";
import { isDefaulted, usualOption } from "./presets";
import { moreFieldsQuestion, optionQuestion, pieceQuestion, valueQuestion } from "./questions";

/** Fills in the unknown parts of a value from a form. Its methods give undefined for "leave out the part around this". */
export class Completer {
  private readonly picks = new Map<object, number>();

  constructor(readonly form: Form) {}

  /** The result keeps the spans of the source. */
  complete(written: Value, place: BodyPath): Value | undefined {
    const value = this.narrow(written, place);
    if (value.kind === "unknown" && value.parts) return derive(this.text(value, place), value);
    if (value.kind === "unknown" || value.kind === "alternatives") return this.typed(value, place);
    if (isFullyKnown(value)) return value;
    return value.kind === "object" ? this.object(value, place) : this.array(value as ArrayValue, place);
  }

  /** Takes one of the alternatives. Those that share a choice are asked about once. */
  decide(value: Value, place: BodyPath): Exclude<Value, AlternativesValue> {
    return value.kind === "alternatives" ? this.decide(this.pick(value, place), place) : value;
  }

  /** Like `decide`, but leaves the alternatives that are one field with a default. */
  narrow(value: Value, place: BodyPath): Value {
    if (value.kind !== "alternatives" || (isDefaulted(value) && !this.picks.has(value.choice))) return value;
    return this.narrow(this.pick(value, place), place);
  }

  /** Like `narrow`, but asks only when there are several written options. Code that builds a history has few. */
  assume(value: Value, place: BodyPath): Value {
    if (value.kind !== "alternatives" || isDefaulted(value)) return this.narrow(value, place);
    const written = value.options.filter((option) => isFullyKnown(option.value) && option.value.kind !== "absent");
    if (written.length < 2 && !this.picks.has(value.choice)) this.picks.set(value.choice, usualOption(value));
    return this.assume(this.pick(value, place), place);
  }

  /** The object with the fields that cannot be read supplied, or without them where it still makes sense. */
  closed(object: ObjectValue, place: BodyPath): ObjectValue | undefined {
    if (!object.open) return object;
    const own = `the fields of ${spoken(place.path) || "the request"} that are not written`;
    const lost = standsAlone(object, place) ? own : place.part?.name;
    const more = this.form.ask(moreFieldsQuestion(object, place, lost && `Leaves out ${lost}`));
    if (more === undefined && lost === own) this.form.leftOut.add(own);
    else if (more === undefined && lost) return undefined;
    const given = derive(more ?? {}, object);
    const fields = given.kind === "object" ? given.properties.map(({ key, value }) => [key, value]) : [];
    const written = { ...object, properties: object.properties.map(notOverridden), open: false };
    return withFields(written, Object.fromEntries(fields));
  }

  private pick(value: AlternativesValue, place: BodyPath): Value {
    if (!this.picks.has(value.choice)) {
      const question = optionQuestion(value, place);
      this.picks.set(value.choice, question.choices.indexOf(String(this.form.ask(question))));
    }
    return value.options[this.picks.get(value.choice) ?? 0]?.value ?? ABSENT;
  }

  private typed(value: Value, place: BodyPath): Value | undefined {
    const { type, ...question } = valueQuestion(value, place);
    const answer = this.form.ask(question);
    // The form shows that it must be filled in, and goes on to the other questions.
    if (answer === undefined) return place.part || place.path === "" ? undefined : ABSENT;
    return derive(type === "boolean" ? answer === "true" : answer, value.slot ?? value);
  }

  private text(written: Value, place: BodyPath): string {
    const piece = this.narrow(written, place);
    if ("value" in piece) return String(piece.value);
    if (piece.kind === "unknown" && piece.parts) return piece.parts.map((each) => this.text(each, place)).join("");
    const question = pieceQuestion(piece, place);
    const answer = this.form.ask(question);
    if (answer === undefined) this.form.leftOut.add(`the text of ${question.label}`);
    return String(answer ?? "");
  }

  private object(object: ObjectValue, place: BodyPath): Value | undefined {
    const whole = this.closed(object, place);
    if (!whole) return undefined;
    const properties: Property[] = [];
    for (const property of whole.properties) {
      const value = this.child(property.value, fieldPlace(place, whole, property.key));
      if (!value) return undefined;
      if (value.kind !== "absent") properties.push({ ...property, value });
    }
    return { ...whole, properties };
  }

  private array(array: ArrayValue, place: BodyPath): Value | undefined {
    const items: Value[] = [];
    for (const [index, written] of withoutSamples(array.items).entries()) {
      const item = this.narrow(written, itemPlace(place, index, written));
      const value = this.child(item, itemPlace(place, index, item));
      if (!value) return undefined;
      if (isGap(item) && value.kind === "array") items.push(...value.items);
      else if (value.kind !== "absent") items.push(value);
    }
    if (items.length > 0 || !place.part || !place.shape) return { ...array, items };
    // What was left out is named already. A message without its content goes too.
    return place.part.path === place.path ? ABSENT : undefined;
  }

  private child(written: Value, place: BodyPath): Value | undefined {
    const value = this.complete(written, place);
    if (value || place.part?.path !== place.path) return value;
    this.form.leftOut.add(place.part.name);
    return place.part.isParameter ? derive({}, written) : ABSENT;
  }
}

/** A sample shows the rules what a gap may hold. It stands between two copies of that gap, of which one is enough here. */
export function withoutSamples(items: Value[]): Value[] {
  const isSample = (item: Value | undefined): boolean => item?.kind === "alternatives" && item.derived === true;
  return items.filter((item, index) => !isSample(item) && !isSample(items[index - 1]));
}

/** Whether the written fields are of use without the others. A list of parameters is not. */
function standsAlone(object: ObjectValue, { path, shape, holds }: BodyPath): boolean {
  if (holds === "schema")
    return ["properties", "items", "enum"].some((key) => entryOf(object, key)) || !path.endsWith("schema");
  const required = shape && objectShapeFor(shape, object)?.required;
  return path === "" || required?.every((key) => entryOf(object, key)) === true;
}

/** The fields that cannot be read might have overridden this one. Now that they are settled, they do not. */
function notOverridden(property: Property): Property {
  const { value, start } = property;
  const [written, other] = value.kind === "alternatives" ? value.options : [];
  const isOverride = other?.value.kind === "unknown" && other.value.start === start;
  return written && isOverride ? notOverridden({ ...property, value: written.value }) : property;
}
