import { isNamedAsTest } from "../../common/test-files";
import type { Files } from "../../values/reading";
import type { Budget } from "../budget";
import type { SyntaxNode } from "../children";
import { type Question, type Root, type RootKind, rootsIn, type Sign } from "../integration";
import { type CallNode, CONSTRUCTOR, type Program } from "../syntax";
import { AccessPath, Asked } from "./access-path";
import { demand, demandArguments, demandDefinition } from "./backward";
import { type CallSite, Calls } from "./calls";
import { Classes } from "./classes";
import { isStore, type Tracked, track } from "./forward";
import { Imports } from "./imports";
import {
  CALLERS,
  CONDITION,
  ESCAPES,
  EVERYWHERE,
  EXACT,
  type Interest,
  SCHEMA,
  SENDS,
  STATE,
  STRUCTURE,
  USES,
  VALUE,
} from "./interest";
import { OpenedFiles } from "./opened-files";
import { type Binding, inside, isTarget, type Module, moduleOf, type Place, type Unit, writesOf } from "./places";
import { NeededStatements } from "./statements";
import { isState, isWorthFollowing } from "./summaries";

/** The depth of the effect that a root has: it shows outside every unit. */
export const ROOT_DEPTH = -1;
/** In nodes, which makes about a hundred lines. */
const LONG = 800;
const MAX_TRACKED_KEYS = 3;
const MAX_PARTS = 12;

/**
 * Works out which statements the roots depend on. Questions go backward from a value to its definitions
 * (`backward.ts`), and forward from each object or list that they reach to what may change it (`forward.ts`).
 */
export class Slicer {
  readonly whole = new AccessPath();
  readonly statements = new NeededStatements((place) => this.later(() => this.demandStatement(place)));
  /** The compound expressions that have been asked for. */
  readonly expressions = new Asked<SyntaxNode>();
  readonly calls = new Calls(this);
  readonly classes = new Classes(this);
  readonly files: OpenedFiles;
  readonly imports: Imports;
  /** The names that are asked for, by the list that declares them. */
  readonly names = new Map<string[], Set<string>>();
  /** For each unit, the depths of the units that its side effects reach. */
  readonly effects = new Map<Unit, Set<number>>();
  readonly roots = new Map<SyntaxNode, Root[]>();
  /** Whether a file is opened just to see what it does to an argument. */
  readonly followsArguments: boolean;
  private readonly hasOwnRequest: boolean;
  private readonly tasks: (() => void)[] = [];
  private readonly asked = new Asked<Binding>();
  private readonly postponed = new Map<Binding, (() => void)[]>();
  private readonly stores = new Map<Binding, Place[]>();
  readonly tracked = new Map<unknown, Tracked[]>();
  private readonly listeners = new Map<Binding, ((tracked: Tracked) => void)[]>();
  private readonly rootsByModule = new Map<Module, Root[]>();
  readonly requests = new Set<SyntaxNode>();
  private readonly wrapperCalls = new Map<CallSite, Sign["relays"]>();
  private readonly receivers = new Map<Binding, Place>();

  constructor(
    readonly main: Program,
    files: Files,
    readonly question: Question,
    readonly budget: Budget,
  ) {
    this.files = new OpenedFiles(main, files, question, budget);
    this.imports = new Imports(this, main, this.files);
    const roots = this.rootsOf(moduleOf(main));
    this.followsArguments = !isNamedAsTest(main.source.uri) && roots.some(({ kind }) => kind !== "outline");
    this.hasOwnRequest = roots.some(({ kind }) => kind === "request" || kind === "sender");
  }

  /** Asks the roots' questions, and all that they lead to. */
  answerAll(): void {
    const roots = this.rootsOf(moduleOf(this.main));
    for (const { place, kind, sign } of roots)
      if (kind === "outline") this.addOutline(place, sign.members?.(place));
      else this.addRoot(place, kind, sign.relays);
    do for (const task of this.tasks.splice(0)) task();
    while (this.tasks.length > 0 || this.files.openNext());
    // What stands around an outline is run as if nothing called it, which keeps its callers out of the slice.
    for (const { place, kind } of roots)
      for (let { unit } = place.scope; kind === "outline" && unit.outer; unit = unit.outer)
        this.effects.set(unit, (this.effects.get(unit) ?? new Set()).add(ROOT_DEPTH));
  }

  unitOf({ node, scope }: Place): Unit {
    return scope.unit.module.units.get(node) as Unit;
  }

  addRoot(place: Place, kind: RootKind, relays?: Sign["relays"]): void {
    const { whole } = this;
    const { node, scope } = place;
    const own = { path: whole, depth: scope.unit.depth };
    if (kind === "sender") this.trackAt(place, { ...own, interest: CALLERS | USES | SENDS });
    else if (kind === "wrapper" && node.kind === "call") {
      const site = this.calls.siteAt(place);
      this.wrapperCalls.set(site, relays ?? this.wrapperCalls.get(site));
      for (const unit of site.callees) this.noteLink(site, unit);
      this.demandAt(inside(place, node.callee), EVERYWHERE, whole.after(site));
    } else if (kind === "definition" || !this.requests.has(node)) {
      if (kind === "request") this.requests.add(node);
      this.statements.add(place);
      this.addEffect(scope.unit, ROOT_DEPTH);
      const ignoresResult = this.roots.get(node)?.every(({ sign }) => sign.ignoresResult);
      this.demandAt(place, kind === "definition" && !ignoresResult ? EXACT | USES : EXACT, whole);
      if (node.kind !== "call") return;
      this.later(() => demandArguments(this, place as Place<CallNode>, EXACT));
      if (!ignoresResult) this.trackAt(place, { ...own, interest: kind === "request" ? USES : EXACT | ESCAPES | USES });
    }
  }

  demandAt(place: Place, interest: Interest, path: AccessPath): void {
    if (place.node.kind !== "constant") this.later(() => demand(this, place, interest, path));
  }

  demandBinding(binding: Binding, asked: Interest, wanted: AccessPath): void {
    const path = this.asked.shortened(binding, wanted);
    if (this.postpones(binding, asked, () => this.demandBinding(binding, asked, path))) return;
    const interest = this.asked.add(binding, asked, path);
    if (interest === undefined) return;
    for (const action of this.postponed.get(binding)?.splice(0) ?? []) action();
    const { name, scope } = binding;
    const { depth } = scope.unit;
    this.names.set(scope.locals, (this.names.get(scope.locals) ?? new Set()).add(name));
    this.later(() => {
      const stores = this.storesOf(binding);
      const owner = this.receivers.get(binding);
      if (owner) demand(this, owner, interest, path);
      for (const write of writesOf(binding)) {
        demandDefinition(this, write, interest, path);
        this.addEffect(write.scope.unit, depth);
      }
      for (const store of stores) track(this, store, { interest: interest & EXACT, path, depth });
      if (!(interest & VALUE) || path.hasCall) return;
      // An unknown object or list is worth following once something is put into it, or could be by a callee.
      if (stores.length > 0 && interest & STRUCTURE)
        this.trackBinding(binding, { interest: interest | ESCAPES, path, depth });
      else if ((interest & EXACT) === EXACT) this.trackBinding(binding, { interest: EXACT, path, depth });
    });
  }

  /** In an object's method, the receiver is that object. */
  bindReceiver({ place, scope }: Unit, object: Place): void {
    const binding = place?.node.kind === "function" ? scope.bindings.get(place.node.self ?? "") : undefined;
    if (!binding || binding.references.length === 0 || this.receivers.has(binding)) return;
    this.receivers.set(binding, object);
    this.trackBinding(binding, { interest: EXACT | ESCAPES, path: this.whole, depth: object.scope.unit.depth });
    this.demandAt(object, EXACT, this.whole);
  }

  trackAt(place: Place, tracked: Tracked): void {
    this.later(() => track(this, place, tracked));
  }

  trackLiteral(place: Place, interest: Interest, path: AccessPath): void {
    const tracked = { interest: (interest & ~SCHEMA) | ESCAPES, path: path.keys(1), depth: place.scope.unit.depth };
    if (this.isNewlyTracked(place.node, tracked)) this.trackAt(place, tracked);
  }

  trackBinding(binding: Binding, { interest, path, depth }: Tracked): void {
    const tracked = { interest, path: this.shortened(binding, path), depth: Math.min(depth, binding.scope.unit.depth) };
    if (!this.isNewlyTracked(binding, tracked)) return;
    if (this.isRemote(binding.scope.unit)) for (const action of this.postponed.get(binding)?.splice(0) ?? []) action();
    // A function that is only exported must still be there for its unseen callers.
    if (interest & CALLERS) this.demandBinding(binding, VALUE | STATE, tracked.path);
    this.later(() => {
      for (const reference of binding.references)
        if (!isTarget(reference) || isUpdate(reference)) track(this, reference, tracked);
    });
    for (const listener of this.listeners.get(binding) ?? []) listener(tracked);
  }

  whenTracked(binding: Binding, listener: (tracked: Tracked) => void): void {
    const listeners = this.listeners.get(binding) ?? [];
    listeners.push(listener);
    this.listeners.set(binding, listeners);
    for (const tracked of this.tracked.get(binding) ?? []) listener(tracked);
  }

  /** Past a few tracked parts of one subject, only their first keys count, and past a few more, all of it is tracked. */
  shortened(subject: unknown, path: AccessPath): AccessPath {
    const count = this.tracked.get(subject)?.length ?? 0;
    return path.keys(count < MAX_PARTS ? MAX_TRACKED_KEYS : count < 4 * MAX_PARTS ? 1 : 0);
  }

  isNewlyTracked(subject: unknown, tracked: Tracked): boolean {
    const before = this.tracked.get(subject) ?? [];
    this.budget.spend(before.length / 20);
    if (before.some((each) => covers(each, tracked))) return false;
    before.push(tracked);
    this.tracked.set(subject, before);
    return true;
  }

  /** A tracked value is changed, handed over or used at a reference. */
  needUse(origin: Place, { path, depth }: Tracked): void {
    const { kind } = origin.node;
    this.statements.add(origin);
    if (kind === "name" || kind === "member") this.demandAt(origin, VALUE | STATE, path.keys(1));
    this.addEffect(origin.scope.unit, depth);
  }

  /** A call in an imported file is a root once the slice has a reason to run it. */
  noteCall(place: Place): void {
    const { module } = place.scope.unit;
    if (!this.rootsByModule.has(module)) this.rootsOf(module);
    if (this.roots.get(place.node)?.some(({ kind }) => kind === "request")) this.addRoot(place, "request");
  }

  /** What a wrapper in another file sends counts as sent by the call to it. */
  noteLink(site: CallSite, unit: Unit): void {
    const { module } = unit;
    const relays = this.wrapperCalls.get(site);
    if (relays && module.program !== this.main)
      for (const place of module.places)
        if (place.scope.unit === unit && place.node.kind === "call" && relays(place.node))
          if (!this.wrapperCalls.has(this.calls.siteAt(place))) this.addRoot(place, "wrapper", relays);
    if (!this.wrapperCalls.has(site) || module === site.place.scope.unit.module) return;
    for (const { place, kind } of this.rootsOf(module))
      if (kind === "request" || (kind === "wrapper" && !this.wrapperCalls.has(this.calls.siteAt(place))))
        this.addRoot(place, kind);
  }

  /** Without members, the values are worked out whole. */
  private addOutline(place: Place, members: string[] | undefined): void {
    const { node } = place;
    const parts = node.kind === "call" ? node.args : node.kind === "list" ? node.items : undefined;
    this.statements.add(place);
    for (const key of members ?? []) this.classes.demandOutcome(key);
    for (const part of parts?.map((each) => inside(place, each)) ?? [place])
      for (const path of members?.map((key) => this.whole.after(key)) ?? [this.whole]) this.demandAt(part, EXACT, path);
  }

  private later(task: () => void): void {
    this.budget.spend(1);
    this.tasks.push(task);
  }

  private rootsOf(module: Module): Root[] {
    const known = this.rootsByModule.get(module);
    if (known) return known;
    const roots = rootsIn(module, this.question).filter(({ kind }) => kind !== "literal");
    this.rootsByModule.set(module, roots);
    for (const root of roots) this.roots.set(root.place.node, [...(this.roots.get(root.place.node) ?? []), root]);
    return roots;
  }

  /** A variable that changes as the program runs stays unknown, until something needs it for more than a condition or a text. */
  private postpones(binding: Binding, interest: Interest, action: () => void): boolean {
    if (this.asked.has(binding) || binding.scope.unit.place?.node.kind === "class") return false;
    if (interest & STATE && (this.tracked.has(binding) || !this.isRemote(binding.scope.unit))) return false;
    const postponed = this.postponed.get(binding) ?? (isState(binding, this.storesOf(binding)) ? [] : undefined);
    if (postponed) this.postponed.set(binding, postponed);
    return postponed?.push(action) !== undefined;
  }

  /** The state of a long class or module in another file is followed only once a tracked value is put into it. */
  isRemote({ module, place, size }: Unit): boolean {
    return module.program !== this.main && place?.node.kind !== "function" && size > LONG;
  }

  /** A file with no request of its own is not followed into the machinery of a framework that the project has written. */
  isOutOfReach(unit: Unit): boolean {
    const owner = unit.outer?.place?.node;
    const isMethod = owner?.kind === "class" && owner.methods.get(CONSTRUCTOR) !== unit.place?.node;
    if (this.hasOwnRequest || !isMethod || !this.isRemote(unit.outer as Unit)) return false;
    const maySend = ({ kind }: Root): boolean => kind === "request" || kind === "wrapper";
    return (
      !isWorthFollowing(unit, STRUCTURE) && !(this.wrapperCalls.size > 0 && this.rootsOf(unit.module).some(maySend))
    );
  }

  storesOf(binding: Binding): Place[] {
    const stores = this.stores.get(binding) ?? binding.references.filter(isStore);
    this.stores.set(binding, stores);
    return stores;
  }

  /** Whoever runs the unit has the effect too, and so belongs to the slice. */
  private addEffect(unit: Unit, depth: number): void {
    const { place, outer } = unit;
    if (!place || !outer || unit.depth <= depth || this.effects.get(unit)?.has(depth)) return;
    this.effects.set(unit, (this.effects.get(unit) ?? new Set()).add(depth));
    if (place.node.kind === "function" && depth !== ROOT_DEPTH) this.imports.noteEffect(place);
    if (place.node.kind === "function") this.trackAt(place, { interest: CALLERS | USES, path: this.whole, depth });
    this.addEffect(outer, depth);
  }

  /** A statement that is run needs its conditions, and the functions that it calls. */
  private demandStatement(place: Place): void {
    const { node } = place;
    const part = (child: SyntaxNode | undefined, interest: Interest): void => {
      if (child) demand(this, inside(place, child), interest, this.whole);
    };
    if (node.kind === "class") this.classes.reach(this.unitOf(place));
    else if (node.kind === "if" || node.kind === "loop") part(node.test, CONDITION);
    else if (node.kind === "each") part(node.list, VALUE);
    else if (node.kind === "expression" || node.kind === "return" || node.kind === "throw") part(node.value, 0);
    if (node.kind === "loop") part(node.update, 0);
  }
}

/** `a += b` may change what `a` holds in place. */
function isUpdate({ parent }: Place): boolean {
  return parent?.node.kind === "assign" && parent.node.operator !== undefined;
}

function covers(first: Tracked, second: Tracked): boolean {
  const isSameKind = ((first.interest ^ second.interest) & (VALUE | CALLERS)) === 0;
  const reachesAsFar = first.depth === ROOT_DEPTH ? second.depth === ROOT_DEPTH : first.depth <= second.depth;
  const isAround = first.path === second.path || (first.path.first === undefined && !(first.interest & CALLERS));
  return isSameKind && reachesAsFar && isAround && (second.interest & ~first.interest) === 0;
}
