import assert from "node:assert/strict";
import { eventually } from "./harness/suites.mjs";

export default {
  async "checking works in Restricted Mode"(workbench) {
    await workbench.page.locator(".statusbar-item", { hasText: "Restricted Mode" }).waitFor();
    await workbench.open("agent.ts");
    await eventually(async () => assert.equal(await workbench.squiggles().count(), 3));
  },
};
