// Takes the README's picture, docs/report.png, of the report that `npm start` has written.
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { findProgram } from "../test/support/find-program.js";

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? findProgram("chromium") });
const page = await browser.newPage({ viewport: { width: 1100, height: 800 } });
await page.goto(pathToFileURL("report.html").href);
// The scores and the pictures tell most at a glance. Other sections lie between them.
await page.addStyleTag({
  content: `section:not(:first-of-type, :has([aria-label="Save SVG: Weight of each pixel"])),
    section:first-of-type figure:not(.wide), button { display: none }`,
});
await page.locator(".canvas:empty:visible").first().waitFor({ state: "detached" });
await page.locator("main").screenshot({ path: "docs/report.png" });
await browser.close();
