import data from "../../../schemas/tool-types.json";
import { lazy } from "../common/lazy";
import type { Platform } from "../values/reading";
import type { Model } from "./models";

/** A tool that Anthropic defines. The fields are described in schemas/tool-types.schema.json. */
export interface ToolType {
  type: string;
  family: string;
  /** Null when an entry takes no name. */
  name: string | null;
  aliases?: string[];
  runsOn: "client" | "server";

  runsCode?: true;
  betas?: string[];
  support?: Support;
  missingOn?: Platform[];
  toolset?: Toolset;
}

export interface Toolset {
  /** The `toolset_name` of its calls. */
  name: string;
  members: string[];
  offByDefault: string[];
}

export type Support = "yes" | "no" | "unlikely" | "bedrock-only";

/** Newest first within a family. */
export const toolTypes: () => ToolType[] = lazy(() =>
  Object.entries(data.toolTypes).map(([type, row]) => ({ type, ...row }) as ToolType),
);

/** Undefined for a custom tool and for a type that is not known. */
export function findToolType(type: string | undefined): ToolType | undefined {
  return type === undefined ? undefined : byType().get(type);
}

export function modelSupport(toolType: ToolType, model: Model, platform: Platform): "yes" | "no" | "unlikely" {
  const support = model.toolTypes[toolType.type] ?? toolType.support ?? "yes";
  if (support !== "bedrock-only") return support;
  return platform === "bedrock" ? "yes" : "no";
}

const byType = lazy(
  () => new Map(toolTypes().flatMap((row) => [row.type, ...(row.aliases ?? [])].map((type) => [type, row] as const))),
);
