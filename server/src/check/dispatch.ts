import { type Dispatch, dispatchOfReply } from "../references/dispatch";
import type { ProgramNode, Written } from "../references/places";
import type { Subject } from "../request/subject";
import type { Files } from "../values/reading";
import type { Span } from "../values/value";
import type { Analysis } from "./analysis";

export type Read = Pick<Analysis, "file" | "subjects" | "project" | "usage">;

/** What the code does with the calls in each of these requests' replies. */
export function dispatchesOf(read: Read, requests: Subject[], files: Files): Map<Subject, Dispatch> {
  const usage = read.usage();
  const calls = new Set<unknown>(
    requests.length > 0 ? read.subjects.map((subject) => usage.callOf(subject)?.node) : [],
  );
  return new Map(
    requests.flatMap((subject): [Subject, Dispatch][] => {
      const call = usage.callOf(subject);
      return call ? [[subject, dispatchOfReply(call, files, ({ node }) => calls.has(node))]] : [];
    }),
  );
}

export function spanOfPlace({ program, node }: ProgramNode): Span {
  const { start, end } = node as Written;
  return { source: program.source, start, end };
}
