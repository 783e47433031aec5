import { context } from "esbuild";
import { chromium } from "playwright-core";
import { afterAll, onTestFinished } from "vitest";
import { findProgram } from "./find-program.js";
import { testNeeding } from "./shared-data.js";

const executablePath = process.env.CHROMIUM ?? findProgram("chromium", "chromium-browser", "google-chrome");

export const testInChromium = testNeeding(
  executablePath !== undefined,
  "needs Chromium: put it on PATH, or set CHROMIUM to its path",
);

let launched = null;
afterAll(async () => (await launched)?.close());

/** A page that closes with the test. It records its uncaught errors, console errors, requests and workers. */
export async function openPage(url, options = {}) {
  launched ??= chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  const browser = await launched;
  const page = await browser.newPage(options);
  onTestFinished(() => page.close());
  page.setDefaultTimeout(100_000);
  const [errors, requests, workers] = [[], [], []];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => {
    if (message.type() === "error" && !message.location().url.endsWith("favicon.ico")) errors.push(message.text());
  });
  page.context().on("request", (request) => /^(blob|data):/.test(request.url()) || requests.push(request.url()));
  page.on("worker", (worker) => workers.push(worker));
  await page.goto(url);
  return { browser, page, errors, requests, workers };
}

/** Serves a folder on the loopback address until the test ends, and gives its address. */
export async function serve(servedir) {
  const server = await context({ logLevel: "silent" });
  onTestFinished(() => server.dispose());
  const { port } = await server.serve({ servedir, host: "127.0.0.1", port: 0 });
  return `http://127.0.0.1:${port}/`;
}

/** Clicks, and gives the name and text of the file that the page then saves. */
export async function saved(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  const chunks = await (await download.createReadStream()).toArray();
  return { name: download.suggestedFilename(), text: Buffer.concat(chunks).toString() };
}

/** Waits until every plot on the page has been drawn. */
export async function plotsDrawn(page) {
  // A change of size is noticed in the frame after it.
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  await page.waitForFunction(() => {
    const shown = [...document.querySelectorAll(".canvas")].filter((canvas) => canvas.checkVisibility());
    return (
      shown.length > 0 &&
      shown.every(
        (canvas) => canvas.ariaBusy === "false" && canvas.firstChild?.width.baseVal.value <= canvas.clientWidth + 1,
      )
    );
  });
}
