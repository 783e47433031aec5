import puppeteer from "puppeteer-core";
import { onTestFinished } from "vitest";
import { folderOf } from "./consumer.js";
import { findProgram } from "./find-program.js";
import { testNeeding } from "./shared-data.js";

const executablePath = process.env.FIREFOX ?? findProgram("firefox", "firefox-esr");

export const testInFirefox = testNeeding(
  executablePath !== undefined,
  "needs Firefox: put it on PATH, or set FIREFOX to its path",
);

/**
 * A page in a Firefox that closes with the test, its uncaught errors, and the folder that it saves files in.
 * Puppeteer drives it, since Playwright needs a build of its own.
 */
export async function openInFirefox(url) {
  const downloads = folderOf();
  const extraPrefsFirefox = { "browser.download.dir": downloads, "browser.download.folderList": 2 };
  const browser = await puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox, timeout: 100_000 });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(100_000);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.goto(url);
  return { page, errors, downloads };
}
