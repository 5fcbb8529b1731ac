import { allObjectShapes } from "../../../catalog/request-shape";
import { lazy } from "../../../common/lazy";
import { foreignValues } from "../../foreign/support/spellings";
import { nearMiss } from "../../wording";

const DATE = /[-_]\d{4}-?\d{2}-?\d{2}$/;

/** The literal that was meant: by another API's spelling, by the newest date of a family, or by a near miss. */
export function meantLiteral(written: string, literals: string[]): string | undefined {
  const families = literals.map(undated);
  const family = foreignValues(written).find((each) => families.includes(each)) ?? nearMiss(undated(written), families);
  const members = literals.filter((literal) => undated(literal) === family).sort();
  return (DATE.test(written) ? nearMiss(written, members) : undefined) ?? members.at(-1);
}

/** A later date than any that we know of its family, so it may well exist. */
export function isNewerThan(written: string, literals: string[]): boolean {
  const members = literals.filter((literal) => undated(literal) === undated(written));
  return /_\d{8}$/.test(written) && members.length > 0 && members.every((member) => member < written);
}

function undated(literal: string): string {
  return literal.replace(DATE, "");
}

/** Every `type` and `role` that a request can hold somewhere. */
export const allTags: () => Set<string> = lazy(() => new Set(allObjectShapes().flatMap(({ tags }) => tags)));
