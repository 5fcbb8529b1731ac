import assert from "node:assert/strict";
import { BODY, WEATHER } from "../test-run/samples";
import { json, withApi } from "./test-run-support";

export default {
  "checks and previews a request, but sends nothing": withApi(async (workbench, api) => {
    await workbench.open("untrusted.json", json({ ...BODY, tools: [{ ...WEATHER, name: "get.weather" }] }));
    await workbench.squiggles().waitFor();
    for (const command of ["Send Test Request", "Try This Tool", "Count Tokens"]) {
      await workbench.command(`Toolcheck: ${command}`);
      await workbench.notification("not sent in Restricted Mode").waitFor();
      await workbench.command("Notifications: Clear All Notifications");
    }
    await workbench.command("Toolcheck: Preview Request");
    await workbench.page.locator(".tab", { hasText: "Request preview" }).waitFor();
    assert.deepEqual(api.requests, []);
  }),
};
