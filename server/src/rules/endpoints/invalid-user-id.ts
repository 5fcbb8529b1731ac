import { getPath } from "../../values/access";
import { DOCS, requests } from "../common/examples";
import { changeField, fixWith } from "../common/fixes";
import type { Rule } from "../rule";

const LONGEST_ID = 512;
const EMAIL = /^[\w.+-]+@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}$/i;

export const invalidUserId: Rule = {
  id: "invalid-user-id",
  level: "error",
  summary: "`metadata.user_id` is an email address, or is too long.",
  why: `The id must not reveal who the user is, and has at most ${LONGEST_ID} characters. A hash of your own id meets both needs.`,
  apiErrors: ["metadata.user_id: user_id appears to contain an email address."],
  source: `${DOCS}/api/messages/create`,
  example: requests({ metadata: { user_id: "kari@example.com" } }, { metadata: { user_id: "9f86d081884c7d65" } }),
  request(body, _request, report) {
    const at = getPath(body, "metadata", "user_id");
    const problem = at.kind === "string" && problemWith(at.value);
    if (!problem) return;
    const edits = changeField(body, "metadata", { user_id: undefined });
    // The message leaves the id out, as it is personal data.
    report({
      at,
      message: `"user_id" ${problem}. Send a hash of it.`,
      fixes: () => fixWith('Remove "user_id"', "unsafe", edits),
    });
  },
};

function problemWith(id: string): string | undefined {
  if ([...id].length > LONGEST_ID) return `has more than ${LONGEST_ID} characters`;
  return EMAIL.test(id) ? "cannot be an email address" : undefined;
}
