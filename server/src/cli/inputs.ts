import { statSync } from "node:fs";
import path from "node:path";
import { causeOf } from "../common/text";
import { CONFIG_NAME } from "../config/config";
import { relativePath, repositoryOf } from "../disk/paths";
import { programsOfOtherProject } from "../disk/skim";
import { type Found, walk } from "../disk/walk";
import type { ConfigFile, Workspace } from "../disk/workspace";
import { READERS, readerFor } from "../readers";
import { type CheckOptions, UsageError } from "./options";

export interface Input extends Found {
  isStdin?: true;
  /** It was named on the command line, so it may be a pipe, which can be read only once. */
  isNamed?: true;
  /** It is a program of a project that has nothing to do with Claude. */
  isOfOtherProject?: true;
}

interface Inputs {
  /** The folders that imports and fixes may reach, beside each file's repository. */
  folders: string[];
  files: Input[];
}

/** Throws for a path that does not exist or has no reader, before anything is checked. */
export function inputsOf({ paths, stdinName }: CheckOptions): Inputs {
  const named = paths.map((name) =>
    name === "-" ? { ...fileNamed(stdinName), isStdin: true as const } : onDisk(name),
  );
  const folders = named.filter(({ isFolder }) => isFolder).map((each) => each.path);
  return { folders: [...folders, process.cwd()], files: filesOf(named) };
}

/** The inputs that their configuration does not leave out, and those configurations. */
export function configured(files: Input[], workspace: Workspace): { inputs: Input[]; configs: ConfigFile[] } {
  const inputs: Input[] = [];
  const configs = new Set<ConfigFile>();
  for (const input of files) {
    const config = workspace.configIn(input.configFolder);
    if (config) configs.add(config);
    const isLeftOut =
      config && (path.basename(input.path) === CONFIG_NAME || config.ignores(relativePath(config.folder, input.path)));
    // Under --fix, standard input must come out again in any case.
    if (!isLeftOut || input.isStdin) inputs.push(input);
  }
  return { inputs, configs: [...configs] };
}

type Named = Input & { isFolder: boolean };

function onDisk(name: string): Named {
  try {
    if (statSync(name).isDirectory()) return { ...placeOf(name), isFolder: true };
  } catch (error) {
    throw new UsageError(`cannot open ${name}: ${causeOf(error as Error)}`);
  }
  return fileNamed(name);
}

function fileNamed(name: string): Named {
  if (readerFor({ uri: name })) return { ...placeOf(name), isFolder: false, isNamed: true };
  const endings = READERS.flatMap(({ extensions }) => extensions).join(" ");
  throw new UsageError(`cannot tell the language of ${name}. Toolcheck reads: ${endings}`);
}

function placeOf(name: string): Found {
  const file = path.resolve(name);
  return { path: file, configFolder: path.dirname(file) };
}

/** A file that several paths lead to comes once, where it is first met. */
function filesOf(named: Named[]): Input[] {
  const lists = named.map((each): Input[] => (each.isFolder ? filesIn(each.path) : [each]));
  if (lists.length === 1) return lists[0] ?? [];
  const seen = new Set<string>();
  return lists.flat().filter((file) => !seen.has(file.path) && seen.add(file.path));
}

/** Of a whole project, one quick reading tells what the check of its first tool would otherwise search it for. */
function filesIn(folder: string): Input[] {
  const files = walk(folder);
  if ((repositoryOf(folder) ?? folder) !== folder) return files;
  const others = new Set(programsOfOtherProject(files.map((file) => file.path)));
  return files.map((file) => (others.has(file.path) ? { ...file, isOfOtherProject: true } : file));
}
