import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect } from "vitest";
import { DEFE, loadModel } from "../../src/index.js";
import { blobs } from "../support/blobs.js";
import { openPage, plotsDrawn, saved, serve, testInChromium } from "../support/chromium.js";
import { folderOf, root } from "../support/consumer.js";
import { AWKWARD_NAMES, faceFiles, toCsv } from "../support/sample-files.js";

const site = mkdtempSync(join(tmpdir(), "evofeat-playground-"));
beforeAll(() => void execFileSync("node", ["scripts/playground.js", "--build", "--out", site], { cwd: root }));
afterAll(() => rmSync(site, { recursive: true }));

const { X, y, unseen } = blobs({ rows: 40, columns: 12, classes: 5, gap: 4 });
const labels = y.map((index) => AWKWARD_NAMES[index]);
const names = X[0].map((_, column) => `c${column}`);
const table = toCsv([["class", ...names], ...X.map((row, at) => [labels[at], ...row])]);
const file = (name, text) => ({ name, mimeType: "text/csv", buffer: Buffer.from(text) });
const button = (page, name) => page.getByRole("button", { name, exact: true });

async function choose(page, name, files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, name).click()]);
  await chooser.setFiles(files);
}

async function tickOnly(page, ...methods) {
  for (const box of await page.locator("#methods input").all())
    await box.setChecked(methods.includes(await box.inputValue()));
}

async function compare(page) {
  await button(page, "Compare").click();
  await page.locator("#compare-error:not(:empty), #compare-status:has-text('Done.')").waitFor();
  expect(await page.locator("#compare-error").textContent()).toBe("");
  await plotsDrawn(page);
}

testInChromium(
  "goes from a file to the model that Node fits, classifies a new file, and requests nothing",
  async () => {
    const { page, errors, requests } = await openPage(await serve(site));
    const loaded = [...requests];
    await choose(page, "Choose a file", file("table.csv", table));
    await page.getByText("table.csv: 40 rows, 12 columns, 5 classes").waitFor();
    await tickOnly(page, "DEFE", "Nearest mean");
    await compare(page);
    expect(await page.getByRole("img", { name: "Held-out rows on two features" }).locator("circle title").count()).toBe(
      8,
    );

    await page.locator("#kept").selectOption("DEFE");
    const { text } = await saved(page, button(page, "Download the model"));
    const { metadata } = loadModel(text);
    expect(text).toBe(JSON.stringify(await new DEFE().fit(X, labels, { featureNames: names, metadata })));

    const reversed = [names, ...unseen.X.slice(0, 5)].map((row) => row.toReversed());
    await choose(page, "Classify a new file", file("new.csv", toCsv(reversed)));
    await page.getByText("classified 5 rows").waitFor();
    expect(await page.locator("#predictions td:nth-child(2)").allTextContents()).toEqual(AWKWARD_NAMES);
    expect((await saved(page, button(page, "Download the predictions"))).text).toContain("'=SUM(A1)");

    await choose(page, "Classify a new file", file("short.csv", toCsv(reversed.map((row) => row.slice(1)))));
    expect(await page.locator("#keep-error:not(:empty)").textContent()).toContain("c11");
    expect((await saved(page, button(page, "Download the report"))).text).toContain('"title":"table.csv"');

    expect(await page.evaluate(() => window.ran)).toBeUndefined();
    expect(requests).toEqual(loaded);
    expect(errors).toEqual([]);
  },
);

testInChromium("works from disk, by keyboard and at phone width, and cancels while fitness rises", async () => {
  const viewport = { width: 360, height: 740 };
  const { page, errors } = await openPage(pathToFileURL(join(site, "index.html")).href, { viewport });
  const press = async (target, key) => {
    for (let tabs = 0; !(await target.evaluate((node) => node === document.activeElement)); tabs++) {
      expect(tabs).toBeLessThan(40);
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press(key);
  };
  const toggle = (name) => press(page.getByRole("checkbox", { name, exact: true }), "Space");
  await press(button(page, "Use the sample"), "Enter");
  await page.getByText("600 rows, 784 columns, 10 classes").waitFor();
  for (const name of ["DEFE", "BEFE", "BEFE (paper)", "Shrinkage LDA"]) await toggle(name);
  await press(button(page, "Compare"), "Enter");
  await page.locator("#live svg").waitFor();
  await page.keyboard.press("Enter");
  await page.getByText("Cancelled.").waitFor();
  expect(await page.locator("#results section").count()).toBe(0);

  await toggle("BEFE (paper)");
  await press(button(page, "Compare"), "Enter");
  await page.getByText("Done. Nearest mean").waitFor();
  await plotsDrawn(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
  expect(errors).toEqual([]);
});

testInChromium("says what is wrong with a dropped file, and reads it again with an option", async () => {
  const { page } = await openPage(await serve(site));
  await choose(page, "Choose a file", file("one.csv", "class,a\nx,1\nx,2\n"));
  await page.getByText("It has one class, and learning needs two").waitFor();
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "gaps.csv"));
      return transfer;
    },
    table.replace(`"${X[2][3]}"`, "NA"),
  );
  await page.dispatchEvent(".drop", "drop", { dataTransfer });
  expect(await page.locator("#data-error", { hasText: "gaps.csv" }).textContent()).toMatch(
    /^gaps\.csv.*c3.*Fill missing cells/,
  );
  expect(await button(page, "Compare").isDisabled()).toBe(true);

  await page.getByLabel("Fill missing cells").check();
  await button(page, "Read again").click();
  await page.getByText("gaps.csv: 40 rows").waitFor();
  await page.getByLabel("Group column").fill("c0");
  expect(await button(page, "Compare").isDisabled()).toBe(true);
  await page.getByLabel("Group column").clear();
  await tickOnly(page, "Nearest mean");
  await compare(page);
  expect(await page.getByRole("img", { name: "Held-out rows on two features" }).count()).toBe(1);
});

testInChromium("never holds the main thread for 100 ms, from a dropped folder of 400 faces to a model", async () => {
  const faces = faceFiles({ people: 40, width: 92, height: 112, gap: 0.2 });
  const folder = folderOf({ ...faces, README: "not a picture" });
  const { browser, page, errors } = await openPage(await serve(site));
  await tickOnly(page, "DEFE");
  const session = await page.context().newCDPSession(page);
  await browser.startTracing(page, { categories: ["devtools.timeline", "disabled-by-default-devtools.timeline"] });

  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 600, y: 250, data });
  await page.getByText("400 rows, 10,304 columns, 40 classes").waitFor();
  await compare(page);
  const { text } = await saved(page, button(page, "Download the model"));

  // A task's time on the processor, and not on the clock, which other programs would stretch.
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const drop = traceEvents.find(({ name, args }) => name === "EventDispatch" && args.data.type === "drop");
  const tasks = traceEvents.filter(({ name, pid, tid }) => name === "RunTask" && pid === drop.pid && tid === drop.tid);
  const longest = Math.max(...tasks.map(({ tdur = 0 }) => tdur / 1000));
  expect(longest).toBeGreaterThan(1);
  expect(longest).toBeLessThan(100);

  expect(loadModel(text).metadata).toMatchObject({ imageSize: { width: 92, height: 112 } });
  await choose(page, "Classify a new file", join(folder, "person7/7.pgm"));
  expect(await page.locator("#predictions td:nth-child(2)").textContent()).toBe("person7");
  expect(errors).toEqual([]);
});
