declare module "*.css";

declare function acquireVsCodeApi(): { postMessage(message: import("../src/test-run/view").PanelMessage): void };
