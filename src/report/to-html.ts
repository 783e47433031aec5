import type { Findings } from "../findings/findings.js";
import { script, style } from "./generated/page.js";

/** The page may run its own script and load nothing. */
const POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";

/** A report as one HTML file. Users' text is only ever inside the JSON, where no "<" is left to end the element. */
export function toHtml(findings: Findings): string {
  const report = { ...findings, record: undefined };
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>evofeat report</title>
<style>${style}</style>
</head>
<body>
<noscript>This report draws its plots with JavaScript. Open it in a browser that allows scripts.</noscript>
<script id="report" type="application/json">${JSON.stringify(report).replaceAll("<", "\\u003c")}</script>
<script>${script}</script>
</body>
</html>
`;
}
