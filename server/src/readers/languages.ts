import type { Program } from "../evaluator/syntax";
import type { Files } from "../values/reading";
import * as python from "./python/language";
import * as typescript from "./typescript/language";

/** One of the project's source files, in whichever programming language. */
export function openProgram(uri: string, files: Files): Program | undefined {
  const language = [typescript, python].find(({ EXTENSIONS }) => EXTENSIONS.some((ending) => uri.endsWith(ending)));
  const text = language && files.read(uri);
  return text === undefined ? undefined : language?.repairedProgram({ uri, text });
}
