import { distinctBy } from "../../common/grouping";
import { propertiesOf } from "../../values/access";
import { expectationAt } from "../cursor/expectation";
import { type Cursor, containerOf } from "../cursor/place";
import { fieldSuggestions } from "./keys";
import {
  inputKeySuggestions,
  inputValueSuggestions,
  keywordSuggestions,
  keywordValueSuggestions,
  requiredNameSuggestions,
} from "./schemas";
import { requestEntries, valueSnippets } from "./snippets";
import type { Suggestion } from "./suggestion";
import { valueSuggestions } from "./values";

/** What could stand in the place of this key or value, each label once and the best first. */
export function suggestionsAt(place: Cursor): Suggestion[] {
  const suggestions = place.onKey ? absentKeysAt(place) : valuesAt(place);
  // A framework has keys and objects of its own, and shares only texts such as a model's id with the API.
  const isConverted = place.request.subject.via !== undefined && containerOf(place).derived;
  const fitting = suggestions.filter(
    (each) => !isConverted || (each.is === "values" && typeof each.values[0] === "string"),
  );
  return distinctBy(fitting, ({ label }) => label);
}

function absentKeysAt(place: Cursor): Suggestion[] {
  const container = containerOf(place);
  const own = place.steps.at(-1)?.property;
  const present = new Set(propertiesOf(container).flatMap((each) => (each === own ? [] : each.key)));
  const keys = keysAt(place).filter(({ label }) => !present.has(label));
  return present.size === 0 && container === place.request.body ? [...keys, requestEntries(place.request)] : keys;
}

function keysAt(place: Cursor): Suggestion[] {
  const expected = expectationAt(place, place.steps.length - 1);
  switch (expected?.kind) {
    case "wire":
      return fieldSuggestions(expected.shape, containerOf(place), place.request);
    case "schema":
      return keywordSuggestions(expected, containerOf(place));
    case "keyword":
      // A snippet types a key and its entry in `required` together. Offering that would swallow the Tab to its next stop.
      return requiredNameSuggestions(expected).filter(({ label }) => label !== place.steps.at(-1)?.key);
    case "input":
      return inputKeySuggestions(expected);
    default:
      return [];
  }
}

function valuesAt(place: Cursor): Suggestion[] {
  const expected = expectationAt(place, place.steps.length);
  switch (expected?.kind) {
    case "wire":
      return [...valueSnippets(expected.shape, place), ...valueSuggestions(expected.shape, place)];
    case "keyword":
      return keywordValueSuggestions(expected, place.steps.at(-1)?.value);
    case "input":
      return inputValueSuggestions(expected);
    default:
      return [];
  }
}
