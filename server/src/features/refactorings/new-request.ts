import { modelTable } from "../../catalog/models";
import { startersOf } from "../completion/starters";
import { withStops } from "../completion/suggestion";

/** The text of a new document that holds one request. Undefined for a language that has no such text. */
export function newRequest(languageId: string): { text: string; snippet: string } | undefined {
  const starters = startersOf(languageId, modelTable());
  return starters && withStops(`${starters.preamble}${starters.request}\n`);
}
