import data from "../../../schemas/betas.json";
import type { Platform } from "../values/reading";

/** A request field that needs a beta. The fields are described in schemas/betas.schema.json. */
export interface BetaFeature {
  path: string;
  value?: string;
  betas: string[];
  missingOn?: Platform[];
}

export const BETA_FEATURES = data.features as BetaFeature[];

/** The betas that the SDK lists. */
export const CURRENT_BETAS: string[] = data.current;

/** Other real betas, most of them no longer needed. */
export const FORMER_BETAS: string[] = data.former;
