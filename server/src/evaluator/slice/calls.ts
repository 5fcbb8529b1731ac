import type { SyntaxNode } from "../children";
import { type FunctionNode, nameOfParameter } from "../syntax";
import { type AccessPath, Asked } from "./access-path";
import { builtInAt } from "./built-ins";
import { type Tracked, trackInto } from "./forward";
import { ESCAPES, EVERYWHERE, type Interest, STRUCTURE, VALUE } from "./interest";
import { inside, type Place, type Unit } from "./places";
import type { Slicer } from "./slicer";
import { isWorthFollowing } from "./summaries";

export interface CallSite {
  place: Place;
  /** The call that a built-in such as `map` makes. */
  isCallback: boolean;
  callees: Set<Unit>;
  /** The tracked values that it passes. `need` puts the call into the slice. */
  handed: { argument: SyntaxNode | undefined; tracked: Tracked; need(): void }[];
}

/** What has been asked of a function or a class. Each call that is found later gets the same. */
interface Callee {
  sites: CallSite[];
  parameters: { index: number; interest: Interest; path: AccessPath }[];
  results: Tracked[];
}

/** The call graph, as far as the questions have led into it. */
export class Calls {
  private readonly sites = new Map<SyntaxNode, CallSite>();
  private readonly callbackSites = new Map<SyntaxNode, CallSite>();
  private readonly callees = new Map<Unit, Callee>();
  private readonly results = new Asked<Unit>();

  constructor(private readonly slicer: Slicer) {}

  /** Without a call, whether a built-in or a read of a getter may run it. */
  isLinked(call: SyntaxNode | undefined, unit: Unit): boolean {
    return call ? this.sites.get(call)?.callees.has(unit) === true : this.callees.has(unit);
  }

  isResultKnown(unit: Unit): boolean {
    return this.results.has(unit);
  }

  siteAt(place: Place): CallSite {
    return siteIn(this.sites, place, false);
  }

  callbackSiteAt(place: Place): CallSite {
    return siteIn(this.callbackSites, place, true);
  }

  /** The site may call the unit, and the part of the result at `path` is asked for. */
  link(site: CallSite, unit: Unit, interest: Interest, path: AccessPath): void {
    if (this.slicer.isOutOfReach(unit)) return;
    this.demandResult(unit, interest, path);
    if (site.callees.has(unit)) return;
    const callee = this.calleeOf(unit);
    site.callees.add(unit);
    callee.sites.push(site);
    this.slicer.noteLink(site, unit);
    for (const parameter of callee.parameters) this.demandArgument(site, unit, parameter);
    for (const tracked of callee.results) this.trackAtSite(site, unit, tracked);
    for (const handed of site.handed) this.trackParameters(site, unit, handed);
  }

  demandResult(unit: Unit, asked: Interest, wanted: AccessPath): void {
    const path = this.results.shortened(unit, wanted);
    const node = unit.place?.node;
    this.calleeOf(unit);
    if (node?.kind !== "function" || node.indirect || !(asked & VALUE || path.hasCall)) return;
    const interest = isWorthFollowing(unit, asked) ? this.results.add(unit, asked, path) : undefined;
    for (const exit of interest === undefined ? [] : unit.exits) {
      this.slicer.statements.add(exit);
      if (exit.node.kind === "return" && exit.node.value)
        this.slicer.demandAt(inside(exit, exit.node.value), interest ?? 0, path);
    }
  }

  demandParameter(unit: Unit, index: number, interest: Interest, path: AccessPath): void {
    const { sites, parameters } = this.calleeOf(unit);
    const parameter = { index, interest, path };
    parameters.push(parameter);
    for (const site of sites) this.demandArgument(site, unit, parameter);
  }

  trackResult(unit: Unit, { interest, path, depth }: Tracked): void {
    const { sites, results } = this.calleeOf(unit);
    const tracked = { interest, path: this.slicer.shortened(unit, path), depth };
    if (!this.slicer.isNewlyTracked(unit, tracked)) return;
    results.push(tracked);
    for (const site of sites) this.trackAtSite(site, unit, tracked);
  }

  trackArgument(call: Place, argument: SyntaxNode, tracked: Tracked, need: () => void): void {
    if (call.node.kind !== "call") return;
    const opensImport =
      this.slicer.followsArguments && (tracked.interest & (ESCAPES | STRUCTURE)) === (ESCAPES | STRUCTURE);
    this.hand(this.siteAt(call), call.node.callee, opensImport ? EVERYWHERE : 0, { argument, tracked, need });
  }

  trackItems(call: Place, callback: SyntaxNode, tracked: Tracked, need: () => void): void {
    // A callback that is not written in place may be unknown code.
    if (callback.kind !== "function" && tracked.interest & ESCAPES) need();
    this.hand(this.callbackSiteAt(call), callback, 0, { argument: undefined, tracked, need });
  }

  private hand(site: CallSite, callee: SyntaxNode, interest: Interest, handed: CallSite["handed"][number]): void {
    site.handed.push(handed);
    for (const unit of site.callees) this.trackParameters(site, unit, handed);
    this.slicer.demandAt(inside(site.place, callee), interest, this.slicer.whole.after(site));
  }

  private calleeOf(unit: Unit): Callee {
    const callee = this.callees.get(unit) ?? { sites: [], parameters: [], results: [] };
    this.callees.set(unit, callee);
    return callee;
  }

  private trackAtSite({ place }: CallSite, unit: Unit, tracked: Tracked): void {
    const own = place.scope.unit.depth;
    this.slicer.trackAt(place, { ...tracked, depth: tracked.depth < unit.depth ? Math.min(tracked.depth, own) : own });
  }

  private demandArgument(site: CallSite, unit: Unit, { index, interest, path }: Callee["parameters"][number]): void {
    const { place, isCallback, handed } = site;
    const { node } = place;
    const demand = (argument: SyntaxNode | undefined, at = path): void => {
      if (argument) this.slicer.demandAt(inside(place, argument), interest, at);
    };
    for (const { need } of handed) need();
    if (isCallback) {
      const [subject, , ...others] = builtInAt(place)?.args ?? [];
      for (const input of [subject, ...others]) demand(input);
    }
    const parameter = parametersOf(unit)[index];
    if (isCallback || node.kind !== "call" || !parameter) return;
    const isShifted = node.args.some(({ kind }) => kind === "spread");
    for (const [position, argument] of node.args.entries())
      if (isShifted || position === index || (parameter.rest === "positional" && position > index)) demand(argument);
    demand(node.keywords, parameter.rest ? path : path.after(nameOfParameter(parameter)));
  }

  private trackParameters(
    { place }: CallSite,
    unit: Unit,
    { argument, tracked, need }: CallSite["handed"][number],
  ): void {
    const { node } = place;
    const { first, rest } = tracked.path;
    const args = node.kind === "call" ? node.args : [];
    const position = args.some(({ kind }) => kind === "spread") ? -1 : (args as unknown[]).indexOf(argument);
    const isKeyword = node.kind === "call" && argument === node.keywords && typeof first === "string";
    const parameters = parametersOf(unit);
    const isNamed = isKeyword && parameters.some((parameter) => nameOfParameter(parameter) === first);
    for (const [index, parameter] of parameters.entries()) {
      const takesIt = isKeyword
        ? isNamed
          ? nameOfParameter(parameter) === first
          : parameter.rest === "keywords"
        : position < 0 || position === index || (parameter.rest === "positional" && position > index);
      if (!takesIt) continue;
      const target = { node: parameter.pattern, parent: unit.place, scope: unit.scope, order: 0 };
      // The call is the caller's side effect. To the callee it is only an argument.
      trackInto(this.slicer, target, { ...tracked, path: isNamed ? rest : tracked.path, depth: unit.depth }, need);
    }
    if (this.calleeOf(unit).parameters.length > 0) need();
  }
}

function siteIn(sites: Map<SyntaxNode, CallSite>, place: Place, isCallback: boolean): CallSite {
  const site = sites.get(place.node) ?? { place, isCallback, callees: new Set(), handed: [] };
  sites.set(place.node, site);
  return site;
}

function parametersOf({ place }: Unit): FunctionNode["parameters"] {
  return place?.node.kind === "function" ? place.node.parameters : [];
}
