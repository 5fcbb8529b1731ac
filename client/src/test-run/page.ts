import { randomBytes } from "node:crypto";

export interface PageResources {
  script: string;
  style: string;
  /** The origin that the editor serves the extension's own files from. */
  source: string;
}

/** The panel's page. It holds no text of a run, and its policy lets nothing load but our script and stylesheet. */
export function pageOf({ script, style, source }: PageResources): string {
  const nonce = randomBytes(16).toString("base64");
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src ${source}`,
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Test run</title>
<link rel="stylesheet" href="${style}">
</head>
<body><script nonce="${nonce}" src="${script}"></script></body>
</html>`;
}
