import { describe, expect, it } from "vitest";
import { analyseText, problemsOf } from "../support/analyse";
import { PRELUDE, sends } from "../support/programs";

describe("changes in a straight line", () => {
  sends(
    "assignment and delete",
    'const p = { a: 1, b: 2 }; p.c = { d: 1 }; p["c"].d = 2; p.a ??= 5; delete p.b; send(p); p.a = 9',
    "{a: 1, c: {d: 2}}",
  );
  sends(
    "list methods",
    "const l = [1, 2]; l.push(3, 4); l.unshift(0); l.pop(); l.shift(); l.splice(1, 1, 7); l[0] = 5; send({ l })",
    "{l: [5, 7, 3]}",
  );
  sends(
    "through an alias",
    "const l = [{ c: [1] }]; const last = l[l.length - 1].c; last.unshift(0); l.at(-1).d = 2; send({ l })",
    "{l: [{c: [0, 1], d: 2}]}",
  );
  sends(
    "through one of two aliases",
    "const a = { x: 1 }, b = { x: 2 }; (q ? a : b).x = 3; send({ a, b })",
    "{a: {x: (3 | 1~)}, b: {x: (2~ | 3)}}",
  );
  sends(
    "through an unknown alias",
    "const l = [{ x: 1, y: 1 }, { x: 2 }]; l[q].x = 3; send({ l })",
    "{l: [{x: ?, y: 1}, {x: ?}]}",
  );
  sends("sorting loses the order", "const l = [1, 2]; l.sort(); send({ l })", "{l: [...]}");
  sends(
    "in a branch",
    "const l = [1]; if (q) l.push(2, 3); else l.push(4); l.push(5); send({ l })",
    "{l: [1, (2 | -), (3 | -), (- | 4), 5]}",
  );
  sends(
    "a branch that returns leaves no trace",
    "export function f(q) { const p = { a: 1 }; if (q) { p.a = 2; return } send(p) }",
    "{a: 1}",
  );
});

describe("loops", () => {
  sends(
    "a short known list is gone through",
    'const l = [{ n: "a" }, { n: "b" }], m = []; for (const t of l) { t.n += "x"; m.push(t.n) } send({ l, m })',
    "{l: [{n: 'ax'}, {n: 'bx'}], m: ['ax', 'bx']}",
  );
  sends("a call in it has each value", 'for (const a of ["x", "y"]) send({ a, b: 1 })', "{a: ('x' | 'y'), b: 1}");
  sends(
    "what a loop changes is unknown from its start",
    "const l = [1], p = { a: 1, b: 1 }; let n = 0; while (q()) { send({ l, p, n }); l.push(2); p.a = 2; n = 1 }",
    "{l: [1, ...], p: {a: ?, b: 1}, n: ?}",
  );
  sends(
    "also when only a later round changes it",
    "let first = true, a = 1; while (q()) { send({ a }); if (!first) a = 2; first = false }",
    "{a: ?}",
  );
  sends(
    "a change before continue or break counts",
    "let a = 1, b = 1; for (const x of q) { if (x) { a = 2; continue } if (x.y) { b = 2; break } } send({ a, b })",
    "{a: ?, b: (2 | 1~)}",
  );
  sends(
    "also when break is the only way out",
    "let a = 1; while (true) { if (again()) { a = 2; continue } break } send({ a })",
    "{a: ?}",
  );
  sends(
    "an index loop that rewrites items",
    'const l = [{ n: "a", d: 1 }]; for (let i = 0; i < l.length; i++) l[i].n = fix(l[i].n); send({ l })',
    "{l: [{n: ?, d: 1}]}",
  );
  sends(
    "forEach, map, filter and find",
    'const l = [{ n: "a" }, { n: "b" }]; l.forEach((t, i) => { t.i = i }); send({ a: l.map(({ n }) => n), b: l.filter((t) => t.n !== "a"), c: l.find((t) => t.i === 0).n })',
    "{a: ['a', 'b'], b: [{n: 'b', i: 1}], c: 'a'}",
  );
  sends(
    "an undecided filter may drop any item",
    "send({ a: [1, 2].filter((n) => q.has(n)) })",
    "{a: [(1~ | -~), (2~ | -~)]}",
  );
  sends(
    "entries and values",
    'const o = { a: { d: 1 } }; send({ l: Object.entries(o).map(([name, { d }]) => ({ name, d })), v: Object.values(o), o: Object.fromEntries([["k", 1]]) })',
    "{l: [{name: 'a', d: 1}], v: [{d: 1}], o: {k: 1}}",
  );
  sends(
    "blocks that a loop adds are shown one at a time",
    "send({ content: [1, ...q.map((x) => ({ x }))] })",
    "{content: [1, ..., ({x: ?} | -~), ...]}",
  );
});

describe("code that cannot be seen", () => {
  sends(
    "may change what it is given",
    "const l = [{ a: 1 }], p = { l }; prepare(p); send({ l, p })",
    "{l: [...], p: {...}}",
  );
  sends("but only from then on", "const l = [1]; send({ l }); prepare(l)", "{l: [1]}");
  sends(
    "logging changes nothing",
    "const l = [1]; console.log(l); logger.debug({ l }); JSON.stringify(l); send({ l })",
    "{l: [1]}",
  );
  sends(
    "nor does putting values into a Map",
    'const l = [{ n: "a" }]; const m = new Map(l.map((t) => [t.n, t])); m.get(q).run(); send({ l })',
    "{l: [{n: 'a'}]}",
  );
  sends(
    "unless they are changed through it",
    'const l = [{ n: "a" }]; new Map([["a", l[0]]]).get(q).n = "b"; send({ n: l[0].n })',
    "{n: ?}",
  );
  sends(
    "may call a callback",
    "const l = [1]; let a = 1; on(() => { l.push(2); a = 2 }); send({ l, a })",
    "{l: [1, ...], a: ?}",
  );
  sends(
    "at any later time",
    "let a = 1; const b = 1; retry(() => send({ a, b, c })); a = 2; const c = 3;",
    "{a: ?, b: 1, c: 3}",
  );
  sends(
    "may call an export",
    "let a = 1; const l = [1], m = [1]; export const set = (x) => { a = x; l.push(x) }; export const go = () => send({ a, l, m }); m.push(2)",
    "{a: ?, l: [1, ...], m: [1, 2]}",
  );
  sends(
    "may call a method of an exported object",
    "export const o = { l: [1], add(x) { this.l.push(x) }, go() { send({ l: this.l }) } }",
    "{l: [1, ...]}",
  );
  sends("may fill an exported empty list", "export const l = []; export const go = () => send({ l })", "{l: [...]}");
});

describe("functions", () => {
  sends(
    "a returned literal",
    "function tool(name, d = 1) { return { name, d } } send({ l: [tool('a'), tool('b', 2)] })",
    "{l: [{name: 'a', d: 1}, {name: 'b', d: 2}]}",
  );
  sends(
    "several returns",
    "function pick(q) { if (q) return 1; return 2 } send({ a: pick(r), b: pick(true) })",
    "{a: (1 | 2), b: 1}",
  );
  sends(
    "effects on arguments",
    "const add = (l, ...x) => { l.push(...x) }; const l = []; add(l, 1, 2); send({ l })",
    "{l: [1, 2]}",
  );
  sends(
    "a wrapper has its callers' arguments",
    "function ask(a) { return send({ a, b: 1 }) } ask(1); export const go = () => ask(2)",
    "{a: (1 | 2), b: 1}",
  );
  sends("and when exported, unknown ones too", "export function ask(a) { return send({ a }) } ask(1)", "{a: (1 | ?)}");
  sends("one that nothing calls", "const b = 1; function ask(a) { return send({ a, b }) }", "{a: ?, b: 1}");
  sends(
    "recursion",
    "function close(s) { s.x = 1; if (s.next) close(s.next) } const s = { next: { y: 1 } }; close(s); send(s)",
    "{next: {...}, x: 1}",
  );
  sends("a generator's result", "function* g() { return [1] } send({ a: g() })", "{a: ?}");
  sends("promises", "Promise.resolve(1).then((a) => send({ a })).catch(() => {})", "{a: 1}");
});

describe("classes", () => {
  sends(
    "fields that are set once",
    'export class A { static M = "m"; #a = 1; b; constructor(private c = 3) { this.b = [2] } get d() { return 4 } go() { send({ m: A.M, a: this.#a, b: this.b, c: this.c, d: this.d }) } }',
    "{m: 'm', a: 1, b: [2], c: (? | 3=), d: 4}",
  );
  sends(
    "fields that a method changes",
    "export class A { a = 1; l = [1]; set(x) { this.a = x; this.l.push(x) } go = () => send({ a: this.a, l: this.l }) }",
    "{a: ?, l: [1, ...]}",
  );
  sends(
    "empty fields may be filled from outside",
    "export class A { l = []; m = null; go() { send({ l: this.l, m: this.m, n: this.n }) } }",
    "{l: ?, m: ?, n: ?}",
  );
  sends(
    "an instance made here",
    "class A { constructor(a) { this.a = a } go() { send({ a: this.a, b: this.b }) } } const x = new A(1); x.b = 2; x.go()",
    "{a: 1, b: 2}",
  );
  sends(
    "a subclass",
    "class A { a = 1; b() { return 1 } go() { send({ a: this.a, b: this.b() }) } } export class B extends A { a = 2; b() { return super.b() + 2 } }",
    "{a: 2, b: 3}",
  );
});

describe("a method that is taken from its owner", () => {
  const BODY = 'model="claude-sonnet-5", max_tokens=9';
  const inPython = (code) =>
    problemsOf(analyseText("main.py", `import anthropic\nfrom ui import ask\nclient = anthropic.Anthropic()\n${code}`));

  it.each([
    ["a name", 'add = history.append\nadd({"role": "user", "content": "Hi"})'],
    ["a callback", "ask(on_message=history.append)"],
    ["a built-in", "list(map(history.append, ask()))"],
  ])("may fill a list through %s", (_, fill) => {
    expect(inPython(`history = []\n${fill}\nclient.messages.create(${BODY}, messages=history)`)).toEqual([]);
  });

  it("may add a field", () => {
    const body = 'body = {"model": "claude-sonnet-5", "messages": ask()}';
    expect(inPython(`${body}\nput = body.update\nput(max_tokens=9)\nclient.messages.create(**body)`)).toEqual([]);
  });

  it("changes nothing if it only reads", () => {
    const code = `history = []\nask(history.index)\nclient.messages.create(${BODY}, messages=history)`;
    expect(inPython(code)).toEqual(["error invalid-message-count []"]);
  });
});

describe("a choice by a loop's counter", () => {
  const looping = (guard) =>
    problemsOf(
      analyseText(
        "main.ts",
        `${PRELUDE}for (let round = 0; round <= 5; round++) { const more = round < 5 ? { max_token: 9 } : {};
          ${guard} client.messages.create({ model: "claude-sonnet-5", max_tokens: 9, messages: ask(), ...more }); }`,
      ),
    );

  it("is checked", () => expect(looping("")).toEqual(["error unknown-field max_token"]));
  it("is not where another test of the counter may rule it out", () => expect(looping("if (round > 4)")).toEqual([]));
});

describe("a list that starts empty", () => {
  const filledBy = (fill) =>
    problemsOf(
      analyseText(
        "main.ts",
        `${PRELUDE}const messages = []; ${fill}; client.messages.create({ model: "claude-sonnet-5", max_tokens: 9, messages })`,
      ),
    );

  it.each([
    'log.replace(/^> (.*)/gm, (_, content) => messages.push({ role: "user", content }))',
    "JSON.parse(log, (_, value) => (messages.push(value), value))",
    'messages[ask() ? "push" : "unshift"](ask())',
  ])("may be filled by %s", (fill) => expect(filledBy(fill)).toEqual([]));

  it.each([
    "function* lists() { yield messages }; for (const list of lists()) list.push(ask())",
    "const chat = { get history() { return messages } }; chat.history.push(ask())",
  ])("is no error after %s", (fill) => expect(filledBy(fill)).toEqual(["warning invalid-message-count []"]));

  it("is an error where it is only looked at", () =>
    expect(filledBy("console.log(messages.length)")).toEqual(["error invalid-message-count []"]));
});
