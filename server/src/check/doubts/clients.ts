import { belongsToTests } from "../../common/test-files";
import { nameOf, type SyntaxNode } from "../../evaluator/children";
import { moduleOf } from "../../evaluator/slice/places";
import { type CallNode, CONSTRUCTOR } from "../../evaluator/syntax";
import { argumentsFor } from "../../references/arguments";
import { referencesOf } from "../../references/bindings";
import { definitionOf, libraryNameOf } from "../../references/definitions";
import { descendantsOf } from "../../references/expressions";
import type { ProgramNode } from "../../references/places";
import type { Subject } from "../../request/subject";
import type { Files } from "../../values/reading";
import { searchProduct } from "../../values/reading";
import type { Usage } from "../usage";

const API_PART = /^(beta|(Async)?messages|batches)$/i;
const MAKES_MOCK = /^(Magic|Async|NonCallable(Magic)?)?Mock$|^(create_autospec|mock|mockDeep|createStubInstance)$/;
const ADDRESS_VARIABLE = /^ANTHROPIC_(BASE_URL|API_BASE|API_URL)$/;
const LITELLM_ROUTING = /\blitellm\.(api_base|model_alias_map|use_litellm_proxy)\b/;

/** Whether a mocking library has made the client of a call. */
export function hasMock(call: ProgramNode<CallNode>, { files }: Usage): boolean {
  return isMock(makerOf(clientOf(call), files));
}

/** Whether the client is a stand-in, or each caller but the tests passes one in. */
export function hasStandIn(call: ProgramNode<CallNode>, { files }: Usage): boolean {
  // The call may be that of a function which leads to the request in another file.
  if (clientOf(call).node === call.node.callee) return false;
  const client = definitionOf(clientOf(call), files);
  const given = argumentsFor(client, files)?.filter(({ program }) => !belongsToTests(program.source.uri, files)) ?? [];
  return (given.length > 0 ? given : [client]).every((each) => {
    const maker = makerOf(each, files);
    const isOwn = maker.node.kind === "object" || (maker.node.kind === "class" && !maker.node.base);
    if (isOwn) return moduleOf(maker.program).methodNames.has(nameOf(call.node.callee) ?? "");
    return isMock(maker) || libraryNameOf(maker) === "types.SimpleNamespace";
  });
}

/** The client is of a subclass with methods of its own, or the file patches it or gives it another address. */
export function hasAlteredClient(call: ProgramNode<CallNode>, { files }: Usage): boolean {
  const {
    program,
    node: { callee },
  } = call;
  const type = makerOf(clientOf(call), files).node;
  if (type.kind === "class" && [...type.methods.keys()].some((name) => name !== CONSTRUCTOR)) return true;
  const owner = ownerOf(callee);
  return referencesOf(program).nodes.some((node) => {
    if (node.kind === "call" && /\bmock\.patch\b/.test(libraryNameOf({ program, node: node.callee }) ?? ""))
      return node.args.flatMap(descendantsOf).some((each) => /anthropic|messages/i.test(nameOf(each) ?? ""));
    if (node.kind !== "assign" || node.target.kind !== "member") return false;
    const key = nameOf(node.target) ?? "";
    if (/^(base_?url|messages)$/i.test(key)) return nameOf(node.target.object) === nameOf(owner);
    return key === nameOf(callee) && API_PART.test(nameOf(node.target.object) ?? "");
  });
}

/** The file puts another address into the environment, or the project changes where LiteLLM sends its requests. */
export function isRedirected({ call, via }: Subject, usage: Usage): boolean {
  if (!call || !(call.sdk || via)) return false;
  const isLiteLlm = via?.library.startsWith("litellm");
  const uris = [call.span.source.uri, ...(isLiteLlm ? searchProduct(usage.files, LITELLM_ROUTING) : [])];
  return uris
    .flatMap((uri) => usage.programAt(uri) ?? [])
    .some((program) =>
      referencesOf(program).nodes.some((node) => {
        if (node.kind !== "assign" || node.target.kind !== "member") return false;
        if (ADDRESS_VARIABLE.test(nameOf(node.target) ?? "")) return true;
        return isLiteLlm && LITELLM_ROUTING.test(libraryNameOf({ program, node: node.target }) ?? "");
      }),
    );
}

/** The file gives an Instructor client another mode than it was made with, which decides whether a tool is sent. */
export function hasAlteredMode(subject: Subject, usage: Usage): boolean {
  const program = subject.via?.library === "instructor" ? usage.callOf(subject)?.program : undefined;
  const nodes = program ? referencesOf(program).nodes : [];
  return nodes.some(
    (node) => node.kind === "assign" && node.target.kind === "member" && nameOf(node.target) === "mode",
  );
}

function clientOf({ program, node }: ProgramNode<CallNode>): ProgramNode {
  return { program, node: ownerOf(node.callee) };
}

/** The `client` of `client.beta.messages.create`. */
function ownerOf(node: SyntaxNode): SyntaxNode {
  const isInside = node.kind === "member" && [node, node.object].some((each) => API_PART.test(nameOf(each) ?? ""));
  return isInside ? ownerOf(node.object) : node;
}

/** The class or function that a value comes from, or else the value itself. */
function makerOf(value: ProgramNode, files: Files): ProgramNode {
  const made = definitionOf(value, files);
  return made.node.kind === "call" ? definitionOf({ ...made, node: made.node.callee }, files) : made;
}

function isMock(maker: ProgramNode): boolean {
  return MAKES_MOCK.test(libraryNameOf(maker)?.split(".").at(-1) ?? "");
}
