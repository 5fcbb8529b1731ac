import { pathInProject } from "./text";

const TEST = /\/__tests__\/|[./](?:test|spec)\.[cm]?[jt]sx?$|\/(?:test_[^/]*|[^/]*_test|conftest)\.py$/;
const TEST_SUPPORT =
  /\/(?:(?:__)?(?:tests?|fixtures|mocks)(?:__)?|testdata|e2e)\/|[._](?:(?:vi)?test|spec|e2e-spec|mock|stories)\.\w+$|\/(?:test_[^/]*|conftest)\.py$|\/test-(?:util|helper)s?\.\w+$/i;

/** Whether a test runner would take the file for a test. */
export function isNamedAsTest(uri: string): boolean {
  return TEST.test(uri);
}

/** Whether a file is a test, or a fixture or a helper for tests. Folders above the project's root do not count. */
export function belongsToTests(uri: string, project: { root?: string }): boolean {
  return TEST_SUPPORT.test(pathInProject(uri, project));
}
