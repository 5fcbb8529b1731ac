export const DEFAULT_BASE_URL = "https://api.anthropic.com";

const LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"];

/** Something that the user must put right before anything can be sent. */
export class SetupError extends Error {
  constructor(
    message: string,
    readonly remedy: "key" | "settings" | "trust",
  ) {
    super(message);
  }
}

/** Where test requests go, as the user's settings say. */
export interface Destination {
  /** Without a final slash. */
  baseUrl: string;
  origin: string;
  workspaceId: string | undefined;
}

export interface DestinationSettings {
  baseUrl?: string;
  workspaceId?: string;
}

export function destinationOf(settings: DestinationSettings): Destination {
  const url = parseUrl(settings.baseUrl?.trim() || DEFAULT_BASE_URL);
  const encrypted = url?.protocol === "https:";
  const local = url?.protocol === "http:" && LOOPBACK_HOSTS.includes(url.hostname);
  if (!url || !(encrypted || local))
    throw new SetupError("toolcheck.baseUrl must be an https URL, or an http URL on localhost.", "settings");
  if (url.username || url.password || url.search || url.hash)
    throw new SetupError("toolcheck.baseUrl cannot hold a user name, a password, a query or a fragment.", "settings");
  const workspaceId = settings.workspaceId?.trim() || undefined;
  if (workspaceId && !isHeaderToken(workspaceId))
    throw new SetupError("toolcheck.workspaceId cannot hold spaces or unusual characters.", "settings");
  return { baseUrl: url.origin + url.pathname.replace(/\/+$/, ""), origin: url.origin, workspaceId };
}

export function parseUrl(text: string): URL | undefined {
  return URL.canParse(text) ? new URL(text) : undefined;
}

/** Visible ASCII with no spaces. Anything else makes the HTTP layer throw an error that quotes the value. */
export function isHeaderToken(text: string): boolean {
  return /^[!-~]+$/.test(text);
}
