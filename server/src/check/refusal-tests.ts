import { belongsToTests } from "../common/test-files";
import { nameOf, type SyntaxNode } from "../evaluator/children";
import type { Program } from "../evaluator/syntax";
import { ancestorsOf, referencesOf } from "../references/bindings";
import { descendantsOf } from "../references/expressions";
import { nodeAround } from "../references/places";
import type { Finding } from "../rules/finding";
import { covers } from "../values/access";
import type { Range } from "../values/value";
import type { Usage } from "./usage";

/** The test libraries' ways to say that code fails. */
const EXPECTS_FAILURE =
  /^(raises|assertRaises\w*|assert_raises\w*|rejects|rejected(With)?|throws(Async)?|toThrow\w*|assertRejects|assertThrows)$/;
/** Outside a test file, these may mean anything. */
const MARKS_FAILURE = /^(xfail|fails|failing|BadRequestError)$/;
/** What a test calls after code that should have failed. */
const FAILS_TEST = /^(fail|unreachable)$/;
const STATUS = /^(status|status_code|statusCode)$/;
const ASSERTS = /^(assert\w*|equal|strictEqual|toBe|toEqual|toStrictEqual|toMatch|toContain)$/;
const INSPECTS_MOCK =
  /^(assert_(called|awaited|any_call|has_calls)\w*|call_args\w*|toHaveBeen\w*CalledWith|toBeCalledWith|toMatch\w*Snapshot)$/;
const SAYS_SO =
  /\b((will|should|must) (fail|error|raise|throw|be (rejected|refused))|intentional|deliberate|on purpose)/i;
/** Spares all other files the look at their syntax. */
const MAY_EXPECT = /[rR]aises\w*\(|\.rejects\b|\bthrows\w*\(|\bfail\(|unreachable\(|\bassert|\bexpect\(/;

/** A request that is wrong on purpose is no mistake. */
export function withoutExpected(findings: Finding[], usage: () => Usage): Finding[] {
  const first = findings.find(({ level }) => level !== "hint");
  const isTest = first !== undefined && belongsToTests(first.source.uri, usage().files);
  const program = first && (isTest || MAY_EXPECT.test(first.source.text)) ? usage().programOf(first.source) : undefined;
  if (!program) return findings;
  const ranges = expectedFailuresIn(program);
  if (isTest) ranges.push(...toleratedFailuresIn(program));
  usage().restsOnAllCode ||= isTest || ranges.length > 0;
  if (ranges.length === 0) return findings;
  return findings.filter((finding) => {
    const span = finding.request?.subject.call?.span;
    const call = span?.source.uri === finding.source.uri ? span : undefined;
    // A value that a test makes and does not send itself is for the code that it expects to fail.
    const test = nodeAround(program, finding, "function");
    const isHandedOn = (range: Range): boolean =>
      test !== undefined && covers(test, range) && !(call && covers(test, call));
    const callers = call ? callersOf(call, program) : [];
    if (callers.length > 0 && callers.every((caller) => ranges.some((range) => covers(range, caller)))) return false;
    return !ranges.some((range) => covers(range, finding) || (call && covers(range, call)) || isHandedOn(range));
  });
}

/** Whether a test looks at a failure, or at what a mock was sent, which any fix in its file could change. */
export function checksWhatIsSent(program: Program): boolean {
  if (!MAY_EXPECT.test(program.source.text)) return false;
  const { nodes } = referencesOf(program);
  return (
    expectedFailuresIn(program).length > 0 ||
    nodes.some((node) => node.kind === "member" && INSPECTS_MOCK.test(nameOf(node) ?? ""))
  );
}

/** Tutorials show a refusal by a value with a comment beside it, in a call whose failure is caught. */
export function isDemonstrated(node: SyntaxNode, program: Program): boolean {
  if (!("end" in node) || !ancestorsOf(node, referencesOf(program)).some(({ kind }) => kind === "try")) return false;
  const { text, comments } = program.source;
  const next = comments().find(({ start }) => start >= node.end);
  return next !== undefined && /^[ \t,]*$/.test(text.slice(node.end, next.start));
}

/** Whether a comment on a value's line, or on the one above, says that it is meant to be refused. */
export function isSaidToFail(node: SyntaxNode, { source: { text, comments } }: Program): boolean {
  if (!("start" in node)) return false;
  const linesIn = (start: number, end: number): number => text.slice(start, end).split("\n", 3).length;
  const isNear = ({ start, end }: Range): boolean =>
    end <= node.start ? linesIn(end, node.start) <= 2 : linesIn(node.start, start) === 1;
  return comments().some((comment) => SAYS_SO.test(text.slice(comment.start, comment.end)) && isNear(comment));
}

function expectedFailuresIn(program: Program): Range[] {
  const references = referencesOf(program);
  return references.nodes.flatMap((node) => {
    if (node.kind === "try") return node.handler && endsInFailure(node.body) ? rangeOver(node.body) : [];
    const expects = (node.kind === "member" || node.kind === "name") && EXPECTS_FAILURE.test(nameOf(node) ?? "");
    if (!expects && !(node.kind === "constant" && node.value === 400)) return [];
    const around = ancestorsOf(node, references);
    const index = around.findIndex((each) => !("start" in each));
    const statement = around[index];
    if (!statement || !(expects ? isCalled(node, around) : assertsStatus(statement))) return [];
    const isWith =
      statement.kind === "expression" &&
      statement.value.kind === "assign" &&
      nameOf(statement.value.target)?.startsWith("*manager");
    // Without code of its own to run, the statement is about something that the test did earlier.
    const holdsCode =
      expects &&
      descendantsOf(statement).some(
        (each) => each.kind === "call" && each.args.some(({ kind }) => kind === "call" || kind === "function"),
      );
    const scope = isWith
      ? around[index + 1]
      : holdsCode
        ? statement
        : (around.find(({ kind }) => kind === "function") ?? program.body);
    return scope ? rangeOver(scope) : [];
  });
}

/** A test may also catch the refusal and look at it, or be marked as one that fails. */
function toleratedFailuresIn(program: Program): Range[] {
  const references = referencesOf(program);
  return references.nodes.flatMap((node) => {
    if (node.kind === "try") {
      const looks = node.handler && descendantsOf(node.handler).some(isAssertion);
      return looks || (node.handler && lastOf(node.body)?.kind === "throw") ? rangeOver(node.body) : [];
    }
    if (!MARKS_FAILURE.test(nameOf(node) ?? "") || node.kind === "constant") return [];
    const isTest = (each: SyntaxNode): boolean =>
      each.kind === "function" || (each.kind === "call" && each.args.some(({ kind }) => kind === "function"));
    const test = ancestorsOf(node, references).find(isTest);
    return test ? rangeOver(test) : [];
  });
}

/** Where the function that holds a call is named. */
function callersOf(call: Range, program: Program): Range[] {
  const references = referencesOf(program);
  const helper = nodeAround(program, call, "function");
  const [parent] = helper ? references.parentsOf(helper) : [];
  if (parent?.kind !== "assign" || parent.target.kind !== "name") return [];
  return references.bindingOf(parent.target).reads.map(({ node }) => node);
}

function isAssertion(node: SyntaxNode): boolean {
  return node.kind === "if" ? node.no?.kind === "throw" && !node.no.value : ASSERTS.test(nameOf(node) ?? "");
}

function lastOf(node: SyntaxNode | undefined): SyntaxNode | undefined {
  return node?.kind === "block" ? lastOf(node.body.at(-1)) : node;
}

/** As opposed to a variable that happens to have such a name. */
function isCalled(node: SyntaxNode, [parent]: SyntaxNode[]): boolean {
  const isMatcher = node.kind === "member" && descendantsOf(node.object).some((each) => nameOf(each) === "expect");
  return isMatcher || (parent?.kind === "call" && parent.callee === node);
}

/** `assert response.status_code == 400`, in any library's words. */
function assertsStatus(statement: SyntaxNode): boolean {
  const nodes = descendantsOf(statement);
  const isAssert = statement.kind === "if" ? isAssertion(statement) : nodes.some(isAssertion);
  return isAssert && nodes.some((node) => STATUS.test(nameOf(node) ?? ""));
}

function endsInFailure(body: SyntaxNode): boolean {
  const last = lastOf(body);
  if (last?.kind === "if") return last.test.kind === "constant" && last.no?.kind === "throw";
  return last?.kind === "expression" && last.value.kind === "call" && FAILS_TEST.test(nameOf(last.value.callee) ?? "");
}

function rangeOver(node: SyntaxNode): Range[] {
  const written = descendantsOf(node)
    .filter((each) => "start" in each)
    .filter(({ end }) => end > 0);
  return written.length === 0
    ? []
    : [
        written.reduce<Range>(
          (all, each) => ({ start: Math.min(all.start, each.start), end: Math.max(all.end, each.end) }),
          { start: Infinity, end: 0 },
        ),
      ];
}
