import { existsSync } from "node:fs";
import path from "node:path";
import { URI } from "vscode-uri";

export function uriOf(file: string): string {
  return URI.file(file).toString();
}

/** Undefined for a document that is not on this disk. */
export function pathOf(uri: string): string | undefined {
  return uri.startsWith("file:") ? URI.parse(uri).fsPath : undefined;
}

/** With forward slashes on every system, as globs and reports want it. */
export function relativePath(folder: string, file: string): string {
  return path.relative(folder, file).replaceAll(path.sep, "/");
}

export function isInside(folder: string, file: string): boolean {
  const relative = path.relative(folder, file);
  return relative !== ".." && !relative.startsWith(`..${path.sep}`) && !path.isAbsolute(relative);
}

/** The folder, then each one above it. */
export function foldersUp(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...foldersUp(parent)];
}

export function repositoryOf(folder: string): string | undefined {
  return foldersUp(folder).find((each) => existsSync(path.join(each, ".git")));
}

/** Looks for the nearest folder in which `look` finds something, and remembers each folder's answer. */
export function nearest<T>(look: (folder: string) => T | undefined): (folder: string) => T | undefined {
  const answers = new Map<string, T | undefined>();
  const find = (folder: string): T | undefined => {
    const parent = path.dirname(folder);
    if (!answers.has(folder)) answers.set(folder, look(folder) ?? (parent === folder ? undefined : find(parent)));
    return answers.get(folder);
  };
  return find;
}
