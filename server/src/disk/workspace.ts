import { existsSync } from "node:fs";
import path from "node:path";
import type { Project } from "../check/analysis";
import { CONFIG_NAME, type Config, configOf } from "../config/config";
import { readConfig } from "../config/read";
import type { TextFile } from "../readers/reader";
import type { Finding } from "../rules/finding";
import { MAX_PROGRAM_LENGTH } from "../values/limits";
import type { Files } from "../values/reading";
import { filesUnder, type Unsaved } from "./files";
import { isInside, nearest, pathOf, relativePath, uriOf } from "./paths";
import { searchUnder, textSearchUnder } from "./search";
import { readIfThere } from "./text-file";

/** It remembers configuration and installed packages, so make a new one when those or the roots change. */
export interface Workspace {
  surroundingsOf(uri: string): Surroundings;
  /** The nearest toolcheck.json at or above a folder. */
  configIn(folder: string): ConfigFile | undefined;
  /** Keeps `files.search` true after a file was edited, saved, closed, created or deleted. */
  changed(uri: string): void;
}

export interface Surroundings extends Project {
  /** The configuration leaves this file out. */
  ignored: boolean;
  /** The nearest toolcheck.json up the tree. */
  config: ConfigFile | undefined;
  /** The repository, else the workspace folder, else the file's own folder. Undefined when it is not on this disk. */
  root: string | undefined;
}

export interface ConfigFile extends TextFile, Config {
  folder: string;
  findings: Finding[];
}

/** `folders` are the editor's workspace folders, or those that a command was pointed at. */
export function openWorkspace(folders: string[], unsaved: Unsaved = () => undefined): Workspace {
  const configIn = nearest((folder) => readConfigIn(folder, unsaved));
  const repositoryIn = nearest((folder) => (existsSync(path.join(folder, ".git")) ? folder : undefined));
  const filesByRoot = new Map<string | undefined, Files>();
  const listeners: Workspace["changed"][] = [];
  const filesFor = (root: string | undefined): Files => {
    const known = filesByRoot.get(root);
    if (known) return known;
    const files = filesUnder(root === undefined ? folders : [root, ...folders], unsaved);
    if (root !== undefined) {
      const { search, lacks, changed } = searchUnder(root, unsaved);
      Object.assign(files, { root: uriOf(root), search, lacks, searchTexts: textSearchUnder(root, unsaved) });
      listeners.push(changed);
    }
    filesByRoot.set(root, files);
    return files;
  };
  return {
    configIn,
    changed(uri) {
      for (const listener of listeners) listener(uri);
    },
    surroundingsOf(uri) {
      const file = pathOf(uri);
      // An untitled document takes the settings of the first folder.
      const folder = file === undefined ? folders[0] : path.dirname(file);
      const config = folder === undefined ? undefined : configIn(folder);
      const root = file && folder && (repositoryIn(folder) ?? folders.find((each) => isInside(each, file)) ?? folder);
      const relative = config && file ? relativePath(config.folder, file) : "";
      const settings = config?.settingsFor(relative) ?? {};
      return { files: filesFor(root), settings, ignored: config?.ignores(relative) ?? false, config, root };
    },
  };
}

function readConfigIn(folder: string, unsaved: Unsaved): ConfigFile | undefined {
  const file = path.join(folder, CONFIG_NAME);
  const text = unsaved(uriOf(file)) ?? readIfThere(file, MAX_PROGRAM_LENGTH);
  if (text === undefined) return undefined;
  const uri = uriOf(file);
  const { data, findings } = readConfig({ uri, text });
  return { uri, text, folder, findings, ...configOf(data) };
}
