import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect } from "vitest";
import { blobs } from "./blobs.js";
import { plotsDrawn } from "./chromium.js";
import { root } from "./consumer.js";
import { AWKWARD_NAMES, toCsv } from "./sample-files.js";

/** The playground's static files, built once for each test file. */
export const site = mkdtempSync(join(tmpdir(), "evofeat-playground-"));
beforeAll(() => void execFileSync("node", ["scripts/playground.js", "--build", "--out", site], { cwd: root }));
afterAll(() => rmSync(site, { recursive: true }));

export const { X, y, unseen } = blobs({ rows: 40, columns: 12, classes: 5, gap: 4 });
export const labels = y.map((index) => AWKWARD_NAMES[index]);
export const names = X[0].map((_, column) => `c${column}`);
export const table = toCsv([["class", ...names], ...X.map((row, at) => [labels[at], ...row])]);
/** One row of each class, with the columns in another order. */
export const newRows = [names, ...unseen.X.slice(0, 5)].map((row) => row.toReversed());

export const file = (name, contents) => ({ name, mimeType: "text/csv", buffer: Buffer.from(contents) });
export const button = (page, name) => page.getByRole("button", { name, exact: true });

export async function choose(page, name, files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, name).click()]);
  await chooser.setFiles(files);
}

export async function drop(page, { name, buffer }, target = ".drop") {
  const dataTransfer = await page.evaluateHandle(
    ([bytes, fileName]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], fileName));
      return transfer;
    },
    [[...buffer], name],
  );
  await page.dispatchEvent(target, "drop", { dataTransfer });
}

export async function tickOnly(page, ...methods) {
  await page.$$eval(
    "#methods input",
    (boxes, wanted) => boxes.map((box) => (box.checked === wanted.includes(box.value) ? null : box.click())),
    methods,
  );
}

export async function compare(page, ...methods) {
  await page.locator("#compare[aria-disabled=false]").waitFor();
  await tickOnly(page, ...methods);
  await button(page, "Compare").click();
  await page.locator("#compare-error:not(:empty), #compare-status:has-text('Done.')").waitFor();
  expect(await page.locator("#compare-error").textContent()).toBe("");
  await plotsDrawn(page);
}
