import { forEachChild, isTargetOf, nameOf, type SyntaxNode } from "../children";
import type { Root, Sign } from "../integration";
import type { Block, ClassNode, EntryNode, FunctionNode, MemberNode, Program } from "../syntax";

/** A node with what surrounds it. A reader may use one node in several places, as for the cases of a `switch`. */
export interface Place<Node extends SyntaxNode = SyntaxNode> {
  node: Node;
  parent: Place | undefined;
  scope: LexicalScope;
  /** Its position in a walk of the module, in which a node comes before its children. */
  order: number;
}

export interface LexicalScope {
  /** The list in the syntax that declares its names. */
  locals: string[];
  bindings: Map<string, Binding>;
  outer: LexicalScope | undefined;
  unit: Unit;
}

/** A variable, or one field of a class's instances, whose references are its `this.field` expressions. */
export interface Binding {
  name: string;
  scope: LexicalScope;
  references: Place[];
  /** Kept by `writesOf`. */
  writes?: Place[];
  /** For the receiver of a method: its class. */
  receiverOf?: Unit;
}

/** A function, a class or a module's top level. */
export interface Unit {
  place: Place<FunctionNode | ClassNode> | undefined;
  module: Module;
  outer: Unit | undefined;
  /** How many units are around it. */
  depth: number;
  /** How many nodes it has. */
  size: number;
  scope: LexicalScope;
  /** Its `return` and `throw` statements, in order. */
  exits: Place[];
  /** For a class: its fields by key, and the uses of a receiver that name no field. */
  fields: Map<string, Binding>;
  receivers: Place[];
  /** Kept by `mayReturnData`. */
  returnsData?: boolean;
}

/** A loop or a `switch`. */
interface JumpTarget {
  /** The order of its last node. */
  end: number;
  jumps: Place[];
  scope: LexicalScope;
}

/** One walk of a program's syntax, which resolves its names and knows nothing of values. */
export class Module {
  readonly root: Place;
  readonly globalScope: LexicalScope;
  readonly units = new Map<SyntaxNode, Unit>();
  /** Every node that has children, and every import. */
  readonly places: Place[] = [];
  readonly scopes = new Map<string[], LexicalScope>();
  /** The names that it uses and does not declare. */
  readonly globals = new Map<string, Binding>();
  readonly targets = new Map<Place, JumpTarget>();
  /** The places of each block. Only the first is walked. */
  readonly blocks = new Map<SyntaxNode, Place[]>();
  /** The keys under which it may keep a function. */
  readonly methodNames: Set<string>;
  /** The functions and classes whose declarations were read. */
  readonly reflected = new Set<object>();
  /** Found on first use. */
  signs: Map<SyntaxNode["kind"], Sign[]> | undefined;
  roots: Root[] | undefined;
  private count = 0;

  constructor(readonly program: Program) {
    this.methodNames = new Set(program.exports.keys());
    const { scope } = this.unitOf(undefined, program.body.locals);
    this.globalScope = { ...scope, locals: [] };
    this.root = { node: program.body, parent: undefined, scope, order: 0 };
    this.visitChildren(this.root, scope);
    scope.unit.size = this.count;
  }

  private visitChildren(parent: Place, scope: LexicalScope): void {
    forEachChild(parent.node, (node) => {
      if (node && node.kind !== "constant") this.visit({ node, parent, scope, order: ++this.count });
    });
  }

  private visit(place: Place): void {
    const { node, scope } = place;
    if (node.kind === "name") {
      addReference(place, node.name);
      return;
    }
    this.places.push(place);
    if (node.kind === "function" || node.kind === "class") this.visitUnit(place as NonNullable<Unit["place"]>);
    else if (node.kind === "loop" || node.kind === "each" || node.kind === "breakable") this.visitTarget(place);
    else if (node.kind === "block") this.visitBlock(place as Place<Block>);
    else {
      if (node.kind === "entry" && mayBeMethod(node)) this.methodNames.add(nameOf(node.key) ?? "");
      else if (node.kind === "return" || node.kind === "throw") scope.unit.exits.push(place);
      else if (node.kind === "break" || node.kind === "continue") this.targets.get(targetOf(place))?.jumps.push(place);
      this.visitChildren(place, scope);
    }
  }

  private visitBlock(place: Place<Block>): void {
    const { node, scope } = place;
    if (node.body.length === 0 || this.blocks.get(node)?.push(place)) return;
    this.blocks.set(node, [place]);
    this.visitChildren(place, this.scopeInside(scope, node.locals));
  }

  private visitUnit(place: NonNullable<Unit["place"]>): void {
    const { node } = place;
    const unit = this.unitOf(place, node.kind === "function" ? node.body.locals : ["super"]);
    const receiver = unit.scope.bindings.get(node.kind === "class" ? "super" : (node.self ?? ""));
    const owner = node.kind === "class" ? unit : place.scope.unit;
    if (receiver && owner.place?.node.kind === "class") receiver.receiverOf = owner;
    if (node.kind === "class") for (const name of node.methods.keys()) this.methodNames.add(name);
    else if (place.parent?.node.kind === "assign" && place.parent.node.target.kind === "member")
      this.methodNames.add(nameOf(place.parent.node.target) ?? "");
    this.units.set(node, unit);
    this.visitChildren(place, unit.scope);
    unit.size = this.count - place.order;
  }

  private visitTarget(place: Place): void {
    const { node, scope } = place;
    const inner = node.kind === "each" ? this.scopeInside(scope, node.locals) : scope;
    const target = { end: 0, jumps: [], scope: inner };
    this.targets.set(place, target);
    if (node.kind === "each") {
      // The list is worked out before the loop's variables exist.
      for (const child of [node.list, node.target, node.body])
        if (child.kind !== "constant")
          this.visit({ node: child, parent: place, scope: child === node.list ? scope : inner, order: ++this.count });
    } else this.visitChildren(place, scope);
    target.end = this.count;
  }

  private unitOf(place: Unit["place"], locals: string[]): Unit {
    const outer = place?.scope.unit;
    const depth = outer ? outer.depth + 1 : 0;
    const unit = { place, module: this, outer, depth, size: 0, exits: [], fields: new Map(), receivers: [] };
    return Object.assign(unit, { scope: this.scopeOf(locals, place?.scope, unit as unknown as Unit) });
  }

  /** A function's body shares the scope of its parameters. */
  private scopeInside(outer: LexicalScope, locals: string[]): LexicalScope {
    return locals.length === 0 || locals === outer.locals ? outer : this.scopeOf(locals, outer, outer.unit);
  }

  private scopeOf(locals: string[], outer: LexicalScope | undefined, unit: Unit): LexicalScope {
    const scope: LexicalScope = { locals, bindings: new Map(), outer, unit };
    for (const name of locals) scope.bindings.set(name, { name, scope, references: [] });
    this.scopes.set(locals, scope);
    return scope;
  }
}

export function moduleOf(program: Program): Module {
  program.module ??= new Module(program);
  return program.module;
}

export function bindingOf(scope: LexicalScope, name: string): Binding | undefined {
  for (let current: LexicalScope | undefined = scope; current; current = current.outer) {
    const binding = current.bindings.get(name);
    if (binding) return binding;
  }
  return undefined;
}

export function variableOf(scope: LexicalScope, name: string): Binding {
  return bindingOf(scope, name) ?? globalOf(scope, name);
}

function globalOf({ unit: { module } }: LexicalScope, name: string): Binding {
  let binding = module.globals.get(name);
  if (!binding) {
    binding = { name, scope: module.globalScope, references: [] };
    module.globals.set(name, binding);
  }
  return binding;
}

export function writesOf(binding: Binding): Place[] {
  binding.writes ??= binding.references.filter(isTarget);
  return binding.writes;
}

/** The place of a node inside an expression. */
export function inside<Node extends SyntaxNode>(parent: Place, node: Node): Place<Node> {
  return { node, parent, scope: parent.scope, order: parent.order };
}

/** For `this.field`: the key. */
export function fieldKeyOf({ object, key }: MemberNode, scope: LexicalScope): string | undefined {
  return object.kind === "name" && key.kind === "constant" && bindingOf(scope, object.name)?.receiverOf
    ? nameOf(key)
    : undefined;
}

/** Whether its parent binds or assigns it, and does not read it. */
export function isTarget({ node, parent }: Place): boolean {
  return parent !== undefined && isTargetOf(node, parent.node);
}

/** `name() {}`, or the shorthand `name`. */
function mayBeMethod({ key, value }: EntryNode): boolean {
  return value.kind === "function" || (value.kind === "name" && value.name === nameOf(key));
}

function addReference(place: Place, name: string): void {
  const binding = bindingOf(place.scope, name);
  const owner = binding?.receiverOf;
  const { parent } = place;
  if (!owner) {
    (binding ?? globalOf(place.scope, name)).references.push(place);
    return;
  }
  const key =
    parent?.node.kind === "member" && parent.node.object === place.node && fieldKeyOf(parent.node, place.scope);
  if (typeof key !== "string" || !parent) owner.receivers.push(place);
  else {
    const field = owner.fields.get(key) ?? { name: key, scope: owner.scope, references: [] };
    field.references.push(parent);
    owner.fields.set(key, field);
  }
}

function targetOf(jump: Place): Place {
  const label = "label" in jump.node ? jump.node.label : undefined;
  let place = jump;
  for (; place.parent; place = place.parent) {
    const { node } = place;
    const accepts =
      node.kind === "loop" || node.kind === "each" || (node.kind === "breakable" && jump.node.kind === "break");
    if (accepts && (label === undefined || node.label === label)) break;
  }
  return place;
}
