import type { Integration } from "../../evaluator/integration";
import { choice } from "./choices";
import { DEFINITION_SIGNS } from "./definitions";
import { LIST_SIGNS } from "./lists";
import { misspelt } from "./misspelt";
import { modelClass } from "./model-classes";
import { providerCall } from "./providers";

/** Tools in the project's own classes and objects, which its own code converts for Claude or lists for MCP clients. */
export const homeMade: Integration = {
  skipsTests: true,
  signs: [...DEFINITION_SIGNS, modelClass, ...LIST_SIGNS, choice, misspelt, providerCall],
};
