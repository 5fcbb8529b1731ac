import { contains } from "../../values/access";
import type { Span } from "../../values/value";
import { narrow } from "../flow/guards";
import { across } from "../flow/paths";
import type { Run } from "../run";
import type { Scope } from "../scope";
import { changesOwner } from "../slice/built-ins";
import { dottedNameOf, libraryOf, originOf } from "../terms/origins";
import { contentsOf, noteRead } from "../terms/provenance";
import {
  anyOf,
  copyFields,
  type Dict,
  type Entry,
  fieldOf,
  gapOf,
  isGapTerm,
  isNullish,
  isScalar,
  keyText,
  type List,
  MISSING,
  mapLeaves,
  mayBeMissing,
  type Opaque,
  opaque,
  scalar,
  type Term,
  typed,
} from "../terms/terms";
import { aliasesOf, expose, forgetItems, forgetMembers, release } from "./escape";
import { itemAt, pickItem, positionOf } from "./iteration";
import { fillMissing } from "./spreads";

export function readMember(scope: Scope, object: Term, key: Term, span: Span, optional = false): Term {
  const found = mapLeaves(object, span, (owner) => {
    if (isNullish(owner) && optional) return scalar(span, undefined);
    return mapLeaves(key, span, (name) => asValue(memberOf(scope, owner, name, span), span));
  });
  return noteRead(scope.run.heap.clock, narrow(scope.run, found));
}

export function readField(scope: Scope, object: Term, key: string, span: Span): Term {
  return readMember(scope, object, scalar(span, key), span);
}

/** Sets a member, or with `MISSING` as its term takes it away. */
export function writeMember(scope: Scope, object: Term, key: Term, entry: Entry): void {
  const { run } = scope;
  const name = keyText(key);
  across(run, entry, object, (owner) => {
    if (owner.kind === "array") writeItem(scope, owner, key, entry);
    else if (owner.kind === "unknown") writeUnseen(run, owner, name, entry);
    else if (owner.kind !== "object") expose(run, entry.term);
    else if (name === undefined) loosenField(run, owner, undefined, entry);
    else if (entry.term === MISSING) run.heap.edit(owner, copyFields).entries.delete(name);
    else run.heap.edit(owner, copyFields).entries.set(name, entry);
    return MISSING;
  });
}

export function lengthOf(term: Term, span: Span): Term {
  if (term.kind === "string") return scalar(span, term.value.length);
  const exact = term.kind === "array" && !term.content.some((item) => mayBeMissing(item.term));
  return exact ? scalar(span, term.content.length) : typed(span, "number", [term]);
}

export function indexInto(run: Run, items: List["content"], index: Term, span: Span): Term {
  run.budget.spend(index.kind === "number" ? Math.min(items.length, Math.abs(index.value)) : items.length);
  const exact = index.kind === "number" ? itemAt(items, index.value) : undefined;
  return exact ?? pickItem(run, items, { which: positionOf(index), span }, true);
}

/** An entry or an item as an expression gives it: nothing is `undefined`, and a gap is one unknown. */
export function asValue(term: Term, span: Span): Term {
  if (!mayBeMissing(term)) return term;
  return mapLeaves(term, span, (leaf) => {
    if (leaf === MISSING) return scalar(span, undefined);
    return isGapTerm(leaf) ? anyOf(span, [leaf]) : leaf;
  });
}

function memberOf(scope: Scope, owner: Term, key: Term, span: Span): Term {
  const name = keyText(key);
  if (owner.kind === "unknown") return unknownMember(scope, owner, key, span);
  const reflected = name === undefined ? undefined : reflect(scope, owner, name, span);
  if (reflected) return reflected;
  // Whoever gets a method such as `history.append` may change its owner.
  const isContainer = owner.kind === "array" || (owner.kind === "object" && !owner.instance && !owner.blueprint);
  if (isContainer && changesOwner(scope.program, name) && !fieldOf(owner, name))
    release(scope.run, [owner], opaque(span));
  if (owner.kind === "object")
    return name === undefined ? anyMember(owner, key, span) : field(scope, owner, name, span);
  scope.run.usage.inspect(owner);
  if (name === "length") return lengthOf(owner, span);
  if (owner.kind !== "array" || key.kind === "string") return childOf(owner, name, span, []);
  const isBeforeStart = key.kind === "number" && key.value < 0 && !scope.program.language.negativeIndexes;
  return isBeforeStart ? MISSING : indexInto(scope.run, owner.content, key, span);
}

function field(scope: Scope, dict: Dict, name: string, span: Span): Term {
  const { run } = scope;
  if ((dict.instance || dict.blueprint) && !run.slice.hasField(name)) return childOf(dict, name, span, []);
  run.usage.read.add(dict, name);
  const entry = dict.content.entries.get(name);
  if (entry) {
    // A field that is set on some paths only leaves the class's own on the others.
    const shared = dict.instance && mayBeMissing(entry.term) ? field(scope, dict.instance.of, name, span) : undefined;
    return shared && shared.kind !== "unknown" ? fillMissing(entry.term, shared) : entry.term;
  }
  const method = dict.instance?.methods.get(name);
  if (method) return method.node.getter ? run.interpreter.apply(method, { scope, run, span, args: [] }) : method;
  const { rest } = dict.content;
  const inherited = dict.instance?.of ?? dict.blueprint?.base;
  if (inherited?.kind === "object" && !rest) {
    const found = field(scope, inherited, name, span);
    return dict.blueprint ? asOwn(found, inherited, dict) : found;
  }
  if (!rest && !dict.blueprint) return MISSING;
  const member = childOf(dict, name, span, rest ? [rest] : []);
  if (rest) member.holds = heldMembers(run, rest, name, true);
  return member;
}

/** A class's inherited method, known or not, is called on the class itself and not on its base. */
function asOwn(member: Term, base: Dict, type: Dict): Term {
  if (member.kind === "function" && member.self === base) return { ...member, self: type };
  const origin = originOf(member, "member");
  return origin?.parent === base && !base.content.rest ? childOf(type, origin.key, member, []) : member;
}

/** The name or the documentation of a function or a class. */
function reflect({ program }: Scope, owner: Term, key: string, span: Span): Term | undefined {
  const { reflection } = program.language;
  if (key !== reflection?.name && key !== reflection?.doc) return undefined;
  const node = owner.kind === "function" ? owner.node : owner.kind === "object" ? owner.blueprint?.node : undefined;
  const declared = node?.declaration?.();
  if (!declared) return undefined;
  const written = key === reflection.name ? { ...declared.name, value: declared.name.name } : declared.doc;
  if (!written) return { ...scalar(span, null), derived: true };
  return { ...scalar({ source: owner.source, start: written.start, end: written.end }, written.value), derived: true };
}

function anyMember(dict: Dict, key: Term, span: Span): Opaque {
  const member = childOf(dict, undefined, span, [key]);
  member.holds = contentsOf(dict);
  return member;
}

function unknownMember({ run }: Scope, owner: Opaque, key: Term, span: Span): Term {
  const name = keyText(key);
  if (owner.origin?.kind === "namespace" && name !== undefined)
    return run.interpreter.exportOf(owner.origin.module, name, span);
  if (owner.origin?.kind === "call" && name !== undefined)
    for (const integration of run.question.integrations) {
      const member = integration.member?.(owner, name, run);
      if (member) return member;
    }
  const label = run.observer.member(owner, key, span);
  const kept = name === undefined || label ? undefined : owner.members?.get(name);
  if (kept) return kept;
  const held = heldMembers(run, owner, name, false);
  const member = childOf(owner, name, span, key.kind !== "unknown" && contains(span, key) ? held : [key, ...held]);
  if (held.length > 0) member.holds = held;
  member.label = label;
  if (name === undefined) return member;
  owner.members ??= new Map();
  const constant = constantOf(run, member, span);
  if (!constant) owner.members.set(name, member);
  return constant ?? member;
}

function constantOf({ question }: Run, member: Opaque, span: Span): Term | undefined {
  const name = libraryOf(member) === undefined ? undefined : dottedNameOf(member);
  for (const integration of name === undefined ? [] : question.integrations) {
    const constant = integration.constant?.(name as string, span);
    if (constant) return constant;
  }
  return undefined;
}

function childOf(parent: Term, key: string | undefined, span: Span, from: Term[]): Opaque {
  return opaque(span, from, { kind: "member", parent, key });
}

/** What a member of an unknown may be. The `rest` of an object holds spread objects and unnamed values alike. */
function heldMembers(run: Run, owner: Opaque, name: string | undefined, isRest: boolean): Term[] {
  if (!owner.holds) return [];
  const found: Term[] = [];
  for (const alias of aliasesOf(run, owner)) {
    if (alias.kind === "unknown" || isScalar(alias)) continue;
    if (isRest) found.push(alias);
    if (alias.kind === "object" && name !== undefined) {
      run.usage.read.add(alias, name);
      const member = alias.content.entries.get(name)?.term ?? alias.instance?.methods.get(name) ?? alias.content.rest;
      if (member) found.push(member);
    } else if (name === undefined || /^-?\d+$/.test(name)) for (const term of contentsOf(alias)) found.push(term);
  }
  return found;
}

function writeItem(scope: Scope, list: List, key: Term, entry: Entry): void {
  const { run } = scope;
  const usable = key.kind === "number" && (key.value >= 0 || scope.program.language.negativeIndexes);
  const old = usable ? itemAt(list.content, key.value) : undefined;
  if (!usable || !old || old === MISSING) {
    forgetItems(run, list, [entry.term]);
    return;
  }
  const replacement = entry.term === MISSING ? [] : [{ term: entry.term }];
  run.heap.edit(list, (items) => [...items]).splice(key.value, 1, ...replacement);
}

function writeUnseen(run: Run, owner: Opaque, name: string | undefined, entry: Entry): void {
  expose(run, entry.term);
  const variable = originOf(owner, "namespace")?.module.variables.get(name ?? "");
  if (variable) run.heap.write(variable, entry.term);
  for (const alias of aliasesOf(run, owner)) {
    if (alias.kind === "unknown") run.observer.write(alias, name);
    if (alias.kind === "unknown" && alias.assigned && alias !== owner) loosenField(run, alias.assigned, name, entry);
    if (alias.kind === "object") loosenField(run, alias, name, entry);
    if (alias.kind === "array") forgetItems(run, alias, [entry.term]);
    if (alias.kind === "object" || alias.kind === "array") run.usage.altered.add(alias, name);
  }
  if (name === undefined) forgetMembers(run, owner);
  else {
    // It stands for an object that was there all along, so a branch takes back what it assigns.
    owner.assigned ??= Object.assign(run.dict(owner, new Map(), opaque(owner)), { born: 0, saved: 0, owned: 0 });
    run.heap.edit(owner.assigned, copyFields).entries.set(name, entry);
    const member = childOf(owner, name, entry, [entry.term]);
    member.holds = [entry.term];
    owner.members ??= new Map();
    owner.members.set(name, member);
  }
}

/** The field may have been set. Without a name, any of them may. */
function loosenField(run: Run, dict: Dict, name: string | undefined, written: Entry): void {
  const fields = run.heap.edit(dict, copyFields);
  for (const key of name === undefined ? [...fields.entries.keys()] : [name]) {
    const old = fields.entries.get(key);
    const isThere = old && written.term !== MISSING && !mayBeMissing(old.term);
    const terms = old ? [old.term, written.term] : [written.term];
    fields.entries.set(key, { ...(old ?? written), term: isThere ? anyOf(old, terms) : gapOf(old ?? written, terms) });
  }
  if (name === undefined) fields.rest = anyOf(written, fields.rest ? [fields.rest, written.term] : [written.term]);
}
