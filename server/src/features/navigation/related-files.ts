import type { Analysis } from "../../check/analysis";
import { fileNameOf, wordPattern } from "../../common/text";
import { programOf } from "../../readers";
import { importersOf } from "../../references/importers";
import type { Source } from "../../values/source";

/** The rest of the project, as a front sees it. */
export interface Others {
  /** With unsaved text first. Undefined for a file that cannot be read. */
  analysisOf(uri: string): Analysis | undefined;
  /** The open documents that import a file. A search of the disk misses notebooks and untitled ones. */
  openImportersOf(uri: string): Analysis[];
}

/** How many files may lie between a tool's definition and the request that sends it. */
const MAX_DEPTH = 4;
const MAX_FILES = 300;

/** The files that may use a file's values: itself, its importers and theirs, open or closed. */
export class RelatedFiles {
  private readonly known = new Map<string, Analysis>();
  private readonly searched = new Set<string>();

  constructor(
    private readonly start: Analysis,
    private readonly others: Others,
  ) {
    this.known.set(start.file.uri, start);
  }

  get analyses(): Analysis[] {
    return [...this.known.values()];
  }

  /** Gives whether that has brought in a new file. */
  addWithImporters(uris: string[]): boolean {
    const before = this.known.size;
    let level = uris;
    for (let depth = 0; depth <= MAX_DEPTH && this.known.size < MAX_FILES; depth++) {
      const fresh = [...new Set(level)].filter((uri) => !this.searched.has(uri)).flatMap((uri) => this.add(uri) ?? []);
      level = depth < MAX_DEPTH ? fresh.flatMap(({ source }) => this.importersOf(source)) : [];
    }
    return this.known.size > before;
  }

  private add(uri: string): Analysis | undefined {
    const analysis = this.known.get(uri) ?? this.others.analysisOf(uri);
    if (analysis) this.known.set(uri, analysis);
    return analysis;
  }

  private importersOf(source: Source): string[] {
    const { uri } = source;
    const { files } = this.start.project;
    this.searched.add(uri);
    const open = this.others.openImportersOf(uri).map(({ file }) => file.uri);
    if (programOf(this.known.get(uri)?.file ?? source))
      return [...open, ...importersOf({ source }, files).found.map(({ program }) => program.source.uri)];
    // A program may also read a data file by its name.
    return [...open, ...(files.search?.(wordPattern(fileNameOf(uri))) ?? [])];
  }
}
