import type { APIError } from "@anthropic-ai/sdk";
import { fieldOf, textOf } from "../json";
import { SetupError } from "./destination";
import type { Connection } from "./keys";

/** Why a request got no whole answer, in words for the user. It never holds the key. */
export interface Failure {
  /** One plain sentence. */
  what: string;
  nextStep: string;
  remedy?: SetupError["remedy"];
  status?: number;
  /** The API's own words, or the network's. */
  detail?: string;
  requestId?: string;
}

type Advice = Pick<Failure, "what" | "nextStep" | "remedy">;

const MAX_DETAIL_LENGTH = 2000;

const BY_STATUS = new Map<number, Advice>([
  [400, { what: "The API refused the request.", nextStep: "Correct what it names and send again." }],
  [401, { what: "The API did not accept the key.", nextStep: "Set another key, then retry.", remedy: "key" }],
  [402, { what: "The account has a billing problem.", nextStep: "Check its payment details, then retry." }],
  [
    403,
    {
      what: "The key is not allowed to make this request.",
      nextStep: "Check its workspace and its access to the model, or set another key.",
      remedy: "key",
    },
  ],
  [
    404,
    { what: "The API does not know this model or address.", nextStep: "Check the model id and toolcheck.baseUrl." },
  ],
  [413, { what: "The request is too large.", nextStep: "Take out some messages, images or documents." }],
  [429, { what: "The account has reached a rate or spending limit.", nextStep: "Wait and retry, or raise the limit." }],
  [529, { what: "The API is overloaded.", nextStep: "Retry in a moment." }],
]);

/** An error inside a stream has a type but no status. */
const STATUS_OF_TYPE = new Map([
  ["invalid_request_error", 400],
  ["rate_limit_error", 429],
  ["api_error", 500],
  ["timeout_error", 504],
  ["overloaded_error", 529],
]);

/** `accepted` says that the API had begun to answer. */
export function failureOf(error: unknown, connection: Connection | undefined, accepted = false): Failure {
  if (error instanceof SetupError) return { what: error.message, nextStep: "Then retry.", remedy: error.remedy };
  const { status: httpStatus, type, apiMessage, requestID, message, error: body } = error as Partial<APIError>;
  const status = httpStatus ?? STATUS_OF_TYPE.get(type ?? "");
  const hide = (text: string): string => (connection ? text.replaceAll(connection.key, "[key]") : text);
  return {
    ...(status ? adviceFor(status) : networkAdvice(connection, accepted)),
    status,
    detail: hide(textOf(apiMessage) || textOf(message)).slice(0, MAX_DETAIL_LENGTH),
    requestId: hide(requestID ?? textOf(fieldOf(body, "request_id"))) || undefined,
  };
}

function adviceFor(status: number): Advice {
  if (status >= 300 && status < 400)
    return {
      what: "The server answered with a redirect, which the key never follows.",
      nextStep: "Set toolcheck.baseUrl to the final address.",
      remedy: "settings",
    };
  return BY_STATUS.get(status) ?? { what: `The API failed with status ${status}.`, nextStep: "Retry in a moment." };
}

function networkAdvice(connection: Connection | undefined, accepted: boolean): Advice {
  if (accepted) return { what: "The answer broke off before its end.", nextStep: "Retry to ask for all of it again." };
  if (!connection) return { what: "The request could not be sent.", nextStep: "Retry." };
  return {
    what: `No answer came from ${connection.origin}.`,
    nextStep: "Check the network, VS Code's proxy settings and toolcheck.baseUrl, then retry.",
  };
}
